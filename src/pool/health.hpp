#pragma once

#include <deque>

#include "net/event_loop.hpp"
#include "pool/client.hpp"

namespace adit::pool {

/// The one rule for a pool: it is healthy while it gives fresh work and credits our shares. This is its record across
/// all connections, so that logging in again mends nothing. It owns no socket and reads no clock.
class Health {
public:
    using Time = Clock::time_point;

    /// Even where one share in twenty is lost, this many in a row are chance only once in three million. They must also
    /// span the response timeout, since a new block can spoil any number at once.
    static constexpr u32 lost_share_limit = 5;

    /// `settings` outlive this.
    explicit Health(const ClientSettings& settings) : settings_(settings) {}

    /// The dialect tells which algorithms the pool may want.
    void saw_protocol(Protocol protocol) { protocol_ = protocol; }
    void saw_job(const Job& job, bool is_first_of_connection, Time now);
    /// Only shares that the CPU has confirmed come here, so none is lost through a fault of our devices.
    void saw_verdict(const Verdict& verdict, Time now);

    /// When the pool fails unless fresh work comes. Nothing if there is no limit.
    std::optional<Time> fresh_work_deadline() const;

    /// Whether a pool that has work for us is to be left now. doubt() says why.
    bool has_failed(Time now);

    /// The client has left a pool that had work for it. It gets no more of our shares for a while, which is longer each
    /// time. A first failure is forgiven if the pool will show without shares that it has recovered.
    void leave(Time now, bool may_forgive);

    /// Why the pool is not known to pay for work, or nothing. It stays until the pool has shown otherwise.
    std::string doubt() const;

    bool is_stuck() const { return is_stuck_; }
    bool is_barred(Time now) const { return now < barred_until_; }

private:
    bool is_new(const Work& work) const;

    const ClientSettings& settings_;
    Protocol protocol_ = Protocol::automatic;

    std::deque<Work> works_;  ///< The latest few, the newest last.
    Time fresh_at_;
    Time block_since_;
    bool is_stuck_ = false;

    Time credited_at_;
    Time losing_since_;
    u32 lost_shares_ = 0;  ///< In a row.
    bool has_lost_too_many_ = false;
    std::string loss_;  ///< What the pool does with shares, once it has lost enough of them.

    u32 failures_ = 0;
    Time barred_until_;
};

}  // namespace adit::pool
