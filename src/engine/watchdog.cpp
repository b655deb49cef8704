#include "engine/watchdog.hpp"

#include <algorithm>

namespace adit::engine {

void Watchdog::enter(Phase phase) {
    phase_ = phase;
    saw_progress();
}

void Watchdog::saw_progress() {
    silence_ = {};
    found_ = Finding::none;
}

void Watchdog::saw_batch(Seconds length) {
    longest_batch_ = std::max(longest_batch_.value_or(length), length);
    saw_progress();
}

Watchdog::Finding Watchdog::look() {
    if (phase_ == Phase::resting) return Finding::none;
    silence_ += policy_.supervision_interval;
    if (found_ == Finding::none && silence_ > limit()) return found_ = Finding::hung;
    if (found_ == Finding::hung && silence_ > limit() + policy_.hang_grace) return found_ = Finding::lost;
    return Finding::none;
}

Seconds Watchdog::limit() const {
    if (phase_ == Phase::preparing || !longest_batch_) return policy_.preparation_silence;
    return std::max(policy_.search_silence, 10 * *longest_batch_);
}

}  // namespace adit::engine
