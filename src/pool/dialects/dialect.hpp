#pragma once

#include <deque>
#include <functional>
#include <variant>

#include "net/json.hpp"
#include "pool/client.hpp"
#include "pool/dialects/siblings.hpp"

namespace adit::pool {

namespace json = boost::json;
using net::Field;

/// A job, with what its dialect needs to submit a share of it.
struct Ticket {
    JobPtr job;
    json::value token;  ///< The job's id just as it came, or a node's block template.
    std::string payee;  ///< As in PoolInUse.
};

namespace event {

struct Send {
    std::string body;  ///< One JSON object. Over HTTP, none makes it a GET, unless it is for a stream.
    std::string path;  ///< For HTTP.
    u64 id = 0;        ///< Of a request that has one.
    bool is_heartbeat = false;
    bool is_about_share = false;  ///< Over HTTP it is never repeated, and no poll waits behind it.
    bool is_rest = false;         ///< It is no JSON-RPC, but its response comes back in the form of such a reply.
    bool waits_for_news = false;  ///< Its answer has no deadline.
    bool is_stream = false;       ///< Its answer is one object after another.
};

struct Authorised {};

/// The pool has moved on to something that cannot be mined.
struct JobRefused {
    std::string reason;
};

/// The pool has no work for now, and its last job is void.
struct Paused {
    std::string reason = "it has no work for now; its node may be catching up on the chain";
};

struct Answer {
    u64 share = 0;  ///< The number that submit() was given.
    bool accepted = false;
    bool stale = false;
    std::string reason;
    bool is_lost = false;   ///< No verdict will come.
    bool is_block = false;  ///< As in a Verdict.
};

/// A node has answered a poll. A job says so too.
struct Polled {
    std::string error;  ///< Why the answer was of no use, if it was not.
};

struct Note {
    Severity severity;
    std::string text;
};

struct Redirect {
    net::Address address;
    Duration delay{};
};

struct Hangup {
    std::string reason;
    bool is_lasting = false;  ///< The pool understood us and refuses, or cannot serve: asking again would not help.
    std::optional<Protocol> instead;  ///< The dialect that the pool turns out to speak, where we are free to follow.
};

}  // namespace event

using Event = std::variant<event::Send, event::Authorised, Ticket, event::JobRefused, event::Paused, event::Answer,
                           event::Polled, event::Note, event::Redirect, event::Hangup>;
using Events = std::vector<Event>;

/// Turns a pool's messages into events and shares into messages, for one connection. It owns no socket and reads no
/// clock, so a transcript tests it. The base class is JSON-RPC with the liberties that real servers take.
class Dialect {
public:
    virtual ~Dialect() = default;

    Events open();
    /// Takes a line, or the body of an HTTP response with the id of its request. Nothing in it makes this throw.
    Events receive(std::string_view text, std::optional<u64> request_id = std::nullopt);
    /// An HTTP request has failed, and will get no answer.
    Events lose(u64 request_id, std::string_view reason);
    /// Gives nothing but what to send.
    Events submit(u64 number, const Ticket& ticket, const Share& share);
    /// Asks a node which block its chain has at the share's height, and leads to one Answer. That is_block, or is stale
    /// for another block, or is_lost while there is none. If it is none of these, the node cannot say.
    Events inquire(const Share& share);
    Events heartbeat();
    Events report_hashrate(u64 hashes_per_second);

    /// It may change with the first job.
    virtual Protocol protocol() const = 0;
    /// How often heartbeat() is due once we are authorised, if at all.
    virtual std::optional<Duration> heartbeat_interval() const { return std::nullopt; }
    /// Whether a hang-up now could be the pool's answer to mining.extranonce.subscribe.
    virtual bool may_refuse_extranonce() const { return false; }

protected:
    struct Reply {
        bool ok;
        Field result;
        std::string error;  ///< Safe to print, and never empty unless `ok`.
        Field code;
        bool is_lost = false;  ///< The error is ours, since no answer came.
    };
    using ReplyHandler = std::function<void(const Reply&)>;

    /// What surrounds a request's method and parameters.
    struct Envelope {
        bool has_version = false;  ///< "jsonrpc":"2.0"
        u64 max_id = 0x7fff'ffff;
        std::string path;
    };

    Dialect(PoolSettings pool, std::string agent, Envelope envelope)
        : pool_(std::move(pool)), agent_(std::move(agent)), envelope_(std::move(envelope)) {}

    // Those that are given a message may throw InputError.
    virtual void on_open() = 0;
    virtual void on_submit(u64 number, const Ticket& ticket, const Share& share) = 0;
    virtual void on_inquire(const Share& /*share*/) { emit(event::Answer{}); }
    virtual void on_heartbeat() {}
    virtual void on_hashrate(u64 /*hashes_per_second*/) {}
    /// A message that has a method. Returns false if the method is not the dialect's own.
    virtual bool on_call(std::string_view /*method*/, Field /*message*/) { return false; }
    /// Sees every other message before its id is looked at. Returns false to leave it to the open requests.
    virtual bool on_push(Field /*message*/) { return false; }

    /// Sends a request, with no `params` if they are null, and returns its text. Without a handler the answer may never
    /// come, and only an error in it is noted.
    std::string call(std::string_view method, json::value params, ReplyHandler handler = {},
                     const json::object& more_members = {});
    /// Sends a request to a REST interface. The reply's result is the body, and an error's code the status.
    void fetch(std::string_view path, std::string body, ReplyHandler handler);
    /// For marking the request that has just been made.
    event::Send& last_request() { return std::get<event::Send>(events_.back()); }
    /// As call(), for a request that is part of submitting a share.
    std::string call_about_share(std::string_view method, json::value params, ReplyHandler handler,
                                 const json::object& more_members = {});
    /// Sends a share, and turns the reply into an Answer.
    void call_with_share(u64 number, std::string_view method, json::value params,
                         const json::object& more_members = {});
    virtual event::Answer read_verdict(const Reply& reply);
    /// Hands a reply to the request of this id.
    void match_reply(const Reply& reply, std::optional<u64> id);
    u64 last_request_id() const { return last_id_; }

    template <class Kind>
    void emit(Kind event) {
        events_.emplace_back(std::move(event));
    }
    void note(Severity severity, std::string text) { emit(event::Note{severity, std::move(text)}); }
    void authorise();
    bool is_authorised() const { return authorised_; }
    /// The algorithm that a job names, or else the user's, or else the one that the job shows. Throws InputError.
    const Algorithm& algorithm_of(const Clues& clues, std::string_view name = {});
    /// As read_header_work(), with algorithm_of(). Only the first warning of a connection is given.
    Work header_work(const Hash256& header, const Clues& clues, std::string_view algorithm_name = {});
    void warn_of_job_once(const std::string& warning);
    /// Emits the job that `read` returns, or the InputError that it throws as a refusal.
    void offer_job(const json::value& token, const std::function<Job()>& read);
    /// The same for the parameters of a mining.notify, unless they are those of another dialect.
    void offer_notified_job(Field params, const std::function<Job()>& read);
    void redirect(std::string_view host, std::optional<u64> port, u64 delay_seconds);
    /// Hangs up if `reply` is a failure, and says whether it was.
    bool hang_up_if_refused(const Reply& reply, std::string_view request, bool is_lasting,
                            std::string_view advice = {});

    /// The pool's own text, made fit for a message.
    std::string safe(std::string_view text) const;

    const PoolSettings& pool() const { return pool_; }
    const std::string& agent() const { return agent_; }

private:
    struct OpenRequest {
        u64 id;
        ReplyHandler handler;
    };

    void open_request(ReplyHandler handler);
    void refuse_unreadable(std::string_view text, std::string_view fault, std::optional<u64> request_id);
    void dispatch(Field message, std::optional<u64> request_id);
    void answer_common_call(std::string_view method, Field message);
    Reply read_reply(Field message) const;

    PoolSettings pool_;
    std::string agent_;
    Envelope envelope_;
    std::deque<OpenRequest> open_requests_;  ///< The oldest first.
    u64 last_id_ = 0;
    bool authorised_ = false;
    bool has_warned_of_job_ = false;
    const Algorithm* guessed_ = nullptr;
    Events events_;
};

/// `protocol` is any but `automatic`, and one of protocols_to_try() unless the pool's algorithm is open.
std::unique_ptr<Dialect> make_dialect(Protocol protocol, const PoolSettings& settings, const std::string& agent);

}  // namespace adit::pool
