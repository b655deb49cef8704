#pragma once

#include <atomic>

#include "core/rate_limit.hpp"
#include "pool/courier.hpp"
#include "pool/share_book.hpp"

namespace adit::pool {

/// What every connection of a client shares.
struct Context {
    explicit Context(ClientSettings client_settings) : settings(std::move(client_settings)) {}

    net::EventLoop loop;
    const ClientSettings settings;
    std::atomic<double> hashrate = 0;
    std::vector<std::unique_ptr<Courier>> couriers;  ///< By the index of their pool. Null but for a node.
};

/// How a session ended, for choosing what to try next.
struct Ending {
    std::string reason;
    bool is_lasting = false;  ///< Asking again would not help.
    std::string advice;       ///< On a port that never spoke, to follow the reason.
    bool opened = false;
    bool saw_job = false;                ///< Good or bad, so the dialect was the right one.
    bool worked = false;                 ///< We were authorised and had a job,
    bool was_stable = false;             ///< and the pool still spoke a while later.
    bool may_refuse_extranonce = false;  ///< As Dialect::may_refuse_extranonce().
    std::optional<event::Redirect> redirect;
    std::optional<Protocol> instead;  ///< As in a Hangup.
};

/// One connection in one dialect, with a deadline on every answer. It tells a Listener of everything but failures.
/// Whether the pool is worth mining is for Health to say.
class Session {
public:
    struct Plan {
        size_t index = 0;
        PoolSettings pool;
        Protocol protocol = Protocol::automatic;
        std::optional<Duration> probe_timeout;  ///< For the first answer, if the dialect is a guess.
        bool needs_login_first = false;         ///< Withhold jobs until we are authorised.
    };

    /// `on_end` is called once, from a timer of its own, and may destroy the session. The listener may not.
    Session(Context& context, Plan plan, Listener& listener, std::function<void(const Ending&)> on_end);

    void submit(Share share);
    /// Otherwise a courier, if there is one, only takes over those that get no answer.
    bool leaves_shares_to_courier() const { return courier_ && uses_http(plan_.protocol); }
    const ShareBook& book() const { return book_; }

    /// Sends what was held back for a block, and asks a node for its latest work.
    void resume_polls();

    /// Gives every open share its verdict and stops. Only the first call counts.
    void end(const std::string& reason, bool is_lasting = false);

private:
    void on_open(const net::Peer& peer);
    void on_message(std::string_view text, std::optional<u64> request_id);
    void on_close(const std::string& reason);

    void handle(const Events& events);
    void handle(const event::Send& message);
    void handle(const event::Authorised&);
    void handle(const Ticket& ticket);
    void handle(const event::JobRefused& refusal);
    void handle(const event::Paused& pause);
    void handle(const event::Answer& answer);
    void handle(const event::Polled& poll);
    void handle(const event::Note& note);
    void handle(const event::Redirect& redirect);
    void handle(const event::Hangup& hangup);

    bool holds_polls();
    void poll();
    void announce(const Ticket& ticket);
    void hand_out_job();
    void drop_job(const std::string& warning);
    void lose_work();
    void await_work();
    void send_shares();
    void expire_shares();
    void schedule_heartbeat();
    void schedule_hashrate_report();
    bool is_working() const { return is_authorised_ && has_work_; }
    void note_if_working();

    Context& context_;
    const Timeouts& timeouts_;
    Plan plan_;
    Listener& listener_;
    std::function<void(const Ending&)> on_end_;
    std::unique_ptr<Dialect> dialect_;
    std::unique_ptr<Channel> channel_;
    Courier* courier_;
    ShareBook book_;
    std::vector<event::Send> held_;

    net::Timer probe_deadline_;
    net::Timer work_deadline_;
    net::Timer share_deadline_;
    net::Timer job_delay_;
    net::Timer heartbeat_;
    net::Timer hashrate_report_;
    net::Timer login_doubt_;
    net::Timer hold_deadline_;
    net::Timer farewell_;

    RateLimit job_rate_;
    RateLimit note_rate_;
    std::string last_note_;
    std::string last_warning_;  ///< Since the last good job. It may explain a timeout.

    net::Peer peer_;
    std::string payee_;
    std::optional<Ticket> next_job_;
    Clock::time_point last_heard_;
    std::optional<Clock::time_point> working_since_;
    Ending ending_;
    u32 failed_polls_ = 0;  ///< In a row.
    bool has_heard_message_ = false;
    bool is_authorised_ = false;
    bool has_work_ = false;
    bool has_ended_ = false;
};

}  // namespace adit::pool
