#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace adit::test {

/// Long enough for a busy machine under a sanitizer.
inline constexpr std::chrono::seconds patience(60);

/// Polls until `condition` holds, and says whether it came to.
inline bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return true;
}

}  // namespace adit::test
