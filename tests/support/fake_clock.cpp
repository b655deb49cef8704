#include "support/fake_clock.hpp"

#include <atomic>

#include "support/eventually.hpp"

namespace adit {
namespace {

/// Zero while time runs by itself.
std::atomic<Clock::rep> frozen_ticks = 0;

}  // namespace

Clock::time_point Clock::now() noexcept {
    const rep ticks = frozen_ticks;
    return ticks == 0 ? std::chrono::steady_clock::now() : time_point(duration(ticks));
}

Clock::duration Clock::to_wait_duration(duration left) noexcept {
    return frozen_ticks == 0 ? left : std::min<duration>(left, std::chrono::milliseconds(1));
}

namespace test {

FakeClock::FakeClock() : start_(Clock::now()) {
    frozen_ticks = start_.time_since_epoch().count();
}

FakeClock::~FakeClock() {
    frozen_ticks = 0;
}

void FakeClock::advance(Seconds time) {  // NOLINT(readability-convert-member-functions-to-static): it needs a clock.
    frozen_ticks += std::chrono::ceil<Clock::duration>(time).count();
}

bool FakeClock::runs_until(Seconds step, const std::function<bool()>& condition) {
    return eventually([&] {
        if (condition()) return true;
        advance(step);
        return false;
    });
}

}  // namespace test
}  // namespace adit
