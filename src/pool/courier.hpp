#pragma once

#include <deque>
#include <list>

#include "pool/errand.hpp"

namespace adit::pool {

/// Takes found blocks to one node. It outlives the node's sessions and has connections of its own, so a block depends
/// neither on the one that brought its job nor on which pool is mined by now.
class Courier {
public:
    struct Callbacks {
        std::function<void(const Verdict&)> on_verdict;
        std::function<void(const std::string& warning)> on_setback;
        /// The node has answered and no block waits, so this is the time to ask it for new work.
        std::function<void()> on_clear;
    };

    /// `settings` and `pool` outlive the courier.
    Courier(net::EventLoop& loop, const ClientSettings& settings, const PoolSettings& pool, Callbacks callbacks)
        : loop_(loop), settings_(settings), pool_(pool), callbacks_(std::move(callbacks)) {}

    void add_job(Ticket ticket);
    bool knows(const JobPtr& job) const;

    /// For a share whose job it knows. One verdict follows.
    void deliver(Share share);

    /// While this holds, a poll could make the node forget the header of a block.
    bool is_sending() const;
    bool has_blocks() const { return !errands_.empty(); }

    /// Gives every block its verdict now.
    void give_up(const std::string& reason);

private:
    static constexpr size_t max_jobs = 16;
    static constexpr size_t max_waiting = 1024;

    struct Entry {
        Ticket ticket;
        bool is_settled = false;  ///< The chain has a block of its height.
    };
    struct Waiting {
        std::shared_ptr<const Entry> entry;
        Share share;
    };

    void dispatch();
    void on_end(const Errand& errand, const Verdict& verdict);
    void drop(Share share, bool is_stale, std::string reason) const;

    net::EventLoop& loop_;
    const ClientSettings& settings_;
    const PoolSettings& pool_;
    Callbacks callbacks_;
    std::deque<std::shared_ptr<Entry>> jobs_;
    std::list<Errand> errands_;   ///< One for a height, since only one block can have it.
    std::list<Waiting> waiting_;  ///< For the errand of their height to fail.
};

}  // namespace adit::pool
