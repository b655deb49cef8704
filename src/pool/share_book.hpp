#pragma once

#include <deque>
#include <map>

#include "net/event_loop.hpp"
#include "pool/dialects/dialect.hpp"

namespace adit::pool {

/// The jobs of one connection, and its shares from being found to their verdicts. It owns no socket and reads no clock.
class ShareBook {
public:
    using Time = Clock::time_point;

    static constexpr size_t max_jobs = 64;
    static constexpr size_t max_open_shares = 1024;

    /// A share to put on the wire now.
    struct Sending {
        u64 number;
        std::shared_ptr<const Ticket> ticket;
        Share share;
    };

    void add_job(Ticket ticket);
    const Job* last_job() const { return jobs_.empty() ? nullptr : jobs_.back().ticket->job.get(); }
    bool knows(const JobPtr& job) const { return find(job) != nullptr; }

    /// Keeps the share for send_next(), or returns the verdict that drops it.
    std::optional<Verdict> add_share(Share share);
    /// Drops a share whose job has grown too old while it waited to be sent, if there is one.
    std::optional<Verdict> drop_outdated();
    /// Shares of the present job go first.
    std::optional<Sending> send_next(Time now);

    /// Nothing if the share has had its verdict.
    std::optional<Verdict> settle(const event::Answer& answer, Time now);

    /// When the share that has waited longest for its verdict was sent.
    std::optional<Time> oldest_sending() const;
    /// Stops waiting for that share, or with none sent, to send the oldest.
    Verdict give_up_oldest(const std::string& reason, Time now);

    bool has_open_shares() const { return !waiting_.empty() || !sent_.empty(); }

private:
    struct Entry {
        std::shared_ptr<const Ticket> ticket;
        u64 round;  ///< Counts the clean jobs up to this one.
    };
    struct OpenShare {
        Entry job;
        Share share;
        Time sent;
        bool was_stale = false;
    };

    const Entry* find(const JobPtr& job) const;
    bool is_too_old(const Entry& job) const;

    std::deque<Entry> jobs_;
    std::deque<OpenShare> waiting_;
    std::map<u64, OpenShare> sent_;  ///< By number, which is the order of sending.
    u64 round_ = 0;
    u64 last_number_ = 0;
};

}  // namespace adit::pool
