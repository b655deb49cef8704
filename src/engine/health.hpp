#pragma once

#include "engine/policy.hpp"

namespace adit::engine {

/// Decides from a device's record when to restart it, and when to give it up. One thread at a time calls it.
class Health {
public:
    /// One wrong hash may be a bit that flipped on its way. This many point to one that stays flipped.
    static constexpr u64 usual_wrong_hash_limit = 3;

    /// `policy` outlives this.
    explicit Health(const Policy& policy) : policy_(policy) {}

    /// The device has passed the known-answer test on memory that it has just filled.
    void passed_test(Time time);

    /// Gives how long to wait before the restart, or nothing if the device is to be given up.
    std::optional<Seconds> erred(Time time);

    /// Gives true if the device's memory is now to be filled anew. That never leads to giving it up, since most of its
    /// shares may be good; but where it does not help, it is done ever more rarely.
    bool hashed_wrongly(Time time);

private:
    /// Forgives what came before a healthy stretch, which ends at `time`.
    void end_stretch(Time time);

    const Policy& policy_;
    std::optional<Time> mining_since_;
    Time tested_at_;
    u32 restarts_in_a_row_ = 0;
    u64 wrong_hashes_ = 0;
    u64 wrong_hash_limit_ = usual_wrong_hash_limit;
};

}  // namespace adit::engine
