#include "core/clock.hpp"

namespace adit {

Clock::time_point Clock::now() noexcept {
    return std::chrono::steady_clock::now();
}

Clock::duration Clock::to_wait_duration(duration left) noexcept {
    return left;
}

}  // namespace adit
