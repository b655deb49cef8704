#pragma once

#include <algorithm>

#include "net/event_loop.hpp"

namespace adit::pool {

/// Lets `burst` things through at once, and then one in each `interval`.
class RateLimit {
public:
    RateLimit(int burst, net::Clock::duration interval) : interval_(interval), credit_(interval * burst) {}

    bool admit(net::Clock::time_point now = net::Clock::now()) {
        const auto next = std::max(paid_until_, now) + interval_;
        if (next > now + credit_) return false;
        paid_until_ = next;
        return true;
    }

private:
    net::Clock::duration interval_;
    net::Clock::duration credit_;
    net::Clock::time_point paid_until_;
};

}  // namespace adit::pool
