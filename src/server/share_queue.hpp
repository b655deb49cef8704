#pragma once

#include <list>
#include <map>

#include "judge/checker_pool.hpp"
#include "net/event_loop.hpp"

namespace adit::server {

/// Decides whose share is recomputed next. One that claims to be a block goes first, and has a thread kept free for it.
/// For the rest the miners take turns, so one's flood delays no other. It is for the loop's thread.
class ShareQueue {
public:
    using Result = judge::CheckerPool::Result;

    struct Task {
        u64 miner = 0;
        Attempt attempt;
        bool claims_block = false;
        std::function<void(const Result&)> at_once;  ///< On the checker's thread. May be null, as may the next.
        std::function<void(const Result&)> in_turn;  ///< Then on the loop's.
    };

    /// `loop` and `hasher` outlive the queue.
    ShareQueue(net::EventLoop& loop, Hasher& hasher, u32 threads);

    void add(Task task);

    /// The tasks that have not been begun.
    size_t size() const { return size_; }

    /// From now on this miner's claims of blocks wait their turn.
    void distrust(u64 miner) { lanes_[miner].is_trusted = false; }

    /// For a miner that has no tasks left.
    void forget(u64 miner) { lanes_.erase(miner); }

    /// As CheckerPool::stop(), from any thread.
    void stop() { checker_.stop(); }

private:
    struct Lane {
        std::list<Task> tasks;
        bool is_trusted = true;
    };

    void line_up(Task task);
    void dispatch();
    void begin(Task task);

    net::EventLoop& loop_;
    u32 threads_;
    std::list<Task> urgent_;
    std::map<u64, Lane> lanes_;
    std::deque<u64> turns_;  ///< The miners whose lanes have tasks.
    size_t size_ = 0;
    u32 running_ = 0;
    judge::CheckerPool checker_;
};

}  // namespace adit::server
