#pragma once

#include "core/clock.hpp"

namespace adit::engine {

using Seconds = std::chrono::duration<double>;
using Time = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

inline Time now() {
    return Clock::now();
}

}  // namespace adit::engine
