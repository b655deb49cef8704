#pragma once

#include "engine/policy.hpp"

namespace adit::engine {

/// Tells a device that hangs from one that is slow. One thread at a time calls it.
class Watchdog {
public:
    enum class Phase { resting, preparing, searching };
    enum class Finding {
        none,
        hung,  ///< Silent for too long.
        lost,  ///< And then for the grace too.
    };

    /// `policy` outlives the watchdog.
    explicit Watchdog(const Policy& policy) : policy_(policy) {}

    /// Each of these is a sign of life.
    void enter(Phase phase);
    void saw_progress();
    void saw_batch(Seconds length);

    /// Other work has batches of another length.
    void forget_batches() { longest_batch_.reset(); }

    /// Call it once in every supervision interval. Silence is counted in those calls and not by the clock, so that a
    /// process that was suspended finds no hang when it wakes. Each finding comes once for one silence.
    Finding look();

    Seconds silence() const { return silence_; }

private:
    Seconds limit() const;

    const Policy& policy_;
    Phase phase_ = Phase::resting;
    Finding found_ = Finding::none;
    Seconds silence_{};
    std::optional<Seconds> longest_batch_;
};

}  // namespace adit::engine
