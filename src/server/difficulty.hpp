#pragma once

#include "core/clock.hpp"
#include "server/server.hpp"

namespace adit::server {

/// Finds the difficulty that gives one miner a share in each interval. It reads no clock.
class DifficultyRule {
public:
    DifficultyRule(u64 start, Seconds interval, Clock::time_point now);

    u64 difficulty() const { return difficulty_; }

    /// Counts a right share that stands for so many hashes.
    void credit(u64 hashes);

    /// Mends a gross error as soon as that is sure, and a small one only where a job is to be sent anyway. While the
    /// miner's shares wait to be checked, it is not taken for slow.
    void review(Clock::time_point now, bool has_new_job, bool has_waiting_shares);

private:
    Seconds interval_;
    u64 least_;  ///< So that a paused card does not come back with a flood.
    u64 difficulty_;
    // Since the last change.
    Clock::time_point since_;
    double shares_ = 0;
    double hashes_ = 0;
};

}  // namespace adit::server
