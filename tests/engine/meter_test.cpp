#include "engine/meter.hpp"

#include <gtest/gtest.h>

namespace adit::engine {
namespace {

Time at(double seconds) {
    return Time(Seconds(1000 + seconds));
}

/// Four groups of 5,000 hashes that each take 2 s and end in a bunch: 10,000 hashes a second.
Meter bunched_groups(int rounds) {
    Meter meter;
    for (int round = 0; round < rounds; ++round)
        for (const double offset : {0.0, 0.13, 0.26, 0.39})
            meter.add(5000, at(2 * round + offset), at(2 * round + 2 + offset));
    return meter;
}

TEST(Meter, LongStaggeredBatchesLeaveNoEdgeError) {
    const Meter meter = bunched_groups(10);
    for (const double from : {0.5, 1.97, 2.2})
        for (const double length : {0.7, 3.0, 10.31})
            EXPECT_NEAR(meter.rate_between(at(from), at(from + length)), 10'000, 0.01);
}

TEST(Meter, TheRecentRateLeavesOutBatchesThatStillRun) {
    const Meter meter = bunched_groups(10);
    for (const double time : {20.4, 21.0, 21.99}) EXPECT_NEAR(*meter.recent_rate(Seconds(10), at(time)), 10'000, 0.01);
}

TEST(Meter, TheRecentRateIsUnknownAtFirstAndFallsToZeroWhenIdle) {
    EXPECT_FALSE(Meter().recent_rate(Seconds(10), at(5)));
    EXPECT_FALSE(bunched_groups(1).recent_rate(Seconds(10), at(2.4)));
    EXPECT_EQ(bunched_groups(1).recent_rate(Seconds(10), at(60)), 0);
}

TEST(Meter, CountsBatchesOfNoLength) {
    Meter meter;
    for (int i = 0; i < 100; ++i) meter.add(7, at(i * 0.01), at(i * 0.01));
    EXPECT_NEAR(meter.rate_between(at(0), at(2)), 350, 0.01);
}

TEST(Meter, ForgetsWhatIsOlderThanItsHistory) {
    Meter meter = bunched_groups(2);
    const double later = 3 * Meter::history.count();
    meter.add(100, at(later), at(later + 1));
    EXPECT_EQ(meter.rate_between(at(0), at(4)), 0);
    EXPECT_NEAR(meter.rate_between(at(later), at(later + 1)), 100, 0.01);
}

}  // namespace
}  // namespace adit::engine
