#pragma once

#include <functional>

#include "core/clock.hpp"

namespace adit::test {

/// While one exists, adit's Clock stands still until it is moved. Make it before anything that waits.
class FakeClock {
public:
    using Seconds = std::chrono::duration<double>;

    FakeClock();
    FakeClock(const FakeClock&) = delete;
    FakeClock& operator=(const FakeClock&) = delete;
    ~FakeClock();

    void advance(Seconds time);

    /// As `eventually`, but the clock moves on by `step` before each new look.
    bool runs_until(Seconds step, const std::function<bool()>& condition);

    Seconds elapsed() const { return Clock::now() - start_; }

private:
    Clock::time_point start_;
};

}  // namespace adit::test
