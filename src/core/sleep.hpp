#pragma once

#include "core/clock.hpp"

namespace adit {

/// Gives false, at once, if `stop` fires.
inline bool sleep_unless_stopped(std::chrono::duration<double> time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any silence;
    wait_until(silence, lock, stop, Clock::now() + time, [] { return false; });
    return !stop.stop_requested();
}

}  // namespace adit
