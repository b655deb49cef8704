#pragma once

#include <algorithm>

#include "core/clock.hpp"

namespace adit {

/// Lets `burst` things through at once, and then one in each `interval`.
class RateLimit {
public:
    RateLimit(int burst, Clock::duration interval) : interval_(interval), credit_(interval * burst) {}

    bool admit(Clock::time_point now = Clock::now()) {
        const auto next = std::max(paid_until_, now) + interval_;
        if (next > now + credit_) return false;
        paid_until_ = next;
        return true;
    }

private:
    Clock::duration interval_;
    Clock::duration credit_;
    Clock::time_point paid_until_;
};

}  // namespace adit
