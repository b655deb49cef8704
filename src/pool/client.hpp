#pragma once

#include <memory>
#include <string>

#include "algo/job.hpp"
#include "pool/settings.hpp"

namespace adit::pool {

/// The pool that is being mined.
struct PoolInUse {
    size_t index = 0;      ///< In ClientSettings::pools.
    net::Address address;  ///< It differs from the settings after a redirection.
    Protocol protocol = Protocol::automatic;
    std::string ip;           ///< Of the other end, which may be the proxy.
    std::string tls_version;  ///< Empty in clear text.
    std::string fingerprint;  ///< Of the certificate, in hex.
    std::string payee;        ///< Who is paid for a block, as an address or in words. Empty for a pool.
    bool is_solo = false;     ///< Each job's target is that of a block.
};

/// A connection that could not be made, or that ended.
struct Failure {
    size_t index = 0;
    net::Address address;
    std::string reason;
    size_t next_index = 0;  ///< The pool that is tried next,
    Duration pause{};       ///< and how soon.
};

enum class Outcome {
    accepted,
    rejected,
    unanswered,  ///< Sent, but no verdict came in time or the connection ended first. It may have been credited.
    dropped,     ///< Not sent: its job was too old, its connection has gone, or too many shares were waiting.
};

/// What became of a share. Each one submitted gets exactly one, unless the client has been stopped.
struct Verdict {
    Share share;
    Outcome outcome = Outcome::accepted;
    bool stale = false;  ///< A clean job had replaced its own before it was sent or refused, or the pool said so.
    std::chrono::microseconds latency{};  ///< From sending to the answer, or to giving up on one.
    std::string reason;                   ///< Empty for a plain acceptance.
    bool is_block = false;                ///< The node has been asked, and its chain has this very solution.
};

enum class Severity {
    detail,
    log_only,  ///< It may hold a session's token, so it is for no API.
    info,
    warning,
};

/// Hears from a Client, always on the client's thread, so a call must return soon and must not throw. It may call
/// submit(). Every text but a Job's id is safe to print, and holds nothing of a login but its wallet and worker.
class Listener {
public:
    virtual ~Listener() = default;

    virtual void on_connecting(size_t /*index*/, const net::Address& /*address*/) {}
    /// The pool's first job follows at once. On a return to a preferred pool it comes with no failure before it,
    /// and so it does when a node changes its payee.
    virtual void on_connected(const PoolInUse& /*pool*/) {}
    virtual void on_failure(const Failure& /*failure*/) {}

    /// Move to this job at once. It may repeat an earlier job's Work and NonceSpace, even after a reconnection; the
    /// search must then go on from where it was.
    virtual void on_job(const JobPtr& job) = 0;
    /// No share of the last job could be delivered any more. Idle until the next job.
    virtual void on_work_lost() = 0;

    virtual void on_verdict(const Verdict& /*verdict*/) {}
    /// Why the pool that is mined is not known to pay for our work; or nothing, once that is past or it has been left.
    virtual void on_doubt(const std::string& /*cause*/) {}
    /// A refused job, a message from the pool, advice. Details are for a verbose log.
    virtual void on_note(Severity /*severity*/, const std::string& /*text*/) {}
    /// Only with give_up_after_last_pool. Nothing follows.
    virtual void on_gave_up() {}
};

/// Keeps one of a list of pools connected, on a thread of its own. Any thread may call it.
class Client {
public:
    /// Starts to connect. `listener` outlives the client. Throws what validate() throws.
    Client(ClientSettings settings, Listener& listener);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    /// Never blocks. `share.job` must be the very pointer that on_job() gave. A solution for a node is sent until the
    /// node answers, even if its connection has gone, and the verdict says whether the chain has it.
    void submit(Share share);

    /// The figure to give the pools that have report_hashrate set.
    void set_hashrate(double hashes_per_second);

    /// Waits up to half a second for the verdicts on shares already submitted, and five for those on blocks, then
    /// hangs up. The listener hears nothing after it returns. The destructor calls it; a listener must not.
    void stop();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace adit::pool
