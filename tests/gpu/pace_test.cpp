#include "gpu/pace.hpp"

#include <cmath>

#include "support/property.hpp"

namespace adit::test {
namespace {

TEST(GpuPace, SettlesOnItsGoalFromAnyStartAtAnyRate) {
    EXPECT_PROPERTY([] {
        const double rate = std::ldexp(1.0, *rc::gen::inRange(17, 40));
        gpu::Pace pace(gpu::Seconds(0.01), u64{1} << *rc::gen::inRange(0, 40));
        for (int i = 0; i < 50; ++i) pace.observe(pace.size(), gpu::Seconds(static_cast<double>(pace.size()) / rate));
        RC_ASSERT(std::abs(static_cast<double>(pace.size()) / rate - 0.01) < 0.0001);
    });
}

TEST(GpuPace, StaysNearItsGoalWhenEndsAreSeenInBunches) {
    EXPECT_PROPERTY([] {
        constexpr double rate = 1e6;
        gpu::Pace pace(gpu::Seconds(0.01), 10'000);
        for (int i = 0; i < 20; ++i) pace.observe(10'000, gpu::Seconds(0.01));
        for (int i = 0; i < 100; ++i) {
            const u64 size = pace.size();
            const int bunch = *rc::gen::inRange(1, 4);
            pace.observe(size, gpu::Seconds(bunch * static_cast<double>(size) / rate));
            for (int seen_at_once = 1; seen_at_once < bunch; ++seen_at_once) pace.observe(size, gpu::Seconds(0));
            RC_ASSERT(std::abs(static_cast<double>(pace.size()) / rate - 0.01) < 0.0005);
        }
    });
}

TEST(GpuPace, OneOddTimingOnlyHalvesOrDoubles) {
    gpu::Pace pace(gpu::Seconds(0.01), 1000);
    pace.observe(1000, gpu::Seconds(100));
    EXPECT_EQ(pace.size(), 500);
    pace.observe(500, gpu::Seconds(0));
    EXPECT_EQ(pace.size(), 1000);
}

}  // namespace
}  // namespace adit::test
