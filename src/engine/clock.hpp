#pragma once

#include <chrono>

namespace adit::engine {

using Seconds = std::chrono::duration<double>;
using Time = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

inline Time now() {
    return std::chrono::steady_clock::now();
}

}  // namespace adit::engine
