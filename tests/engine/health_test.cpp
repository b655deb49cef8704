#include "engine/health.hpp"

#include <gtest/gtest.h>

#include "engine/watchdog.hpp"

namespace adit::engine {
namespace {

constexpr Policy usual_policy;

Time second(double number) {
    return Time(Seconds(number));
}

/// How long it takes until the watchdog next finds something, up to an hour.
double seconds_until_finding(Watchdog& watchdog) {
    Seconds time = usual_policy.supervision_interval;
    while (watchdog.look() == Watchdog::Finding::none && time < Seconds(3600))
        time += usual_policy.supervision_interval;
    return time.count();
}

u64 wrong_hashes_until_rebuild(Health& health, Time time) {
    u64 count = 1;
    while (count < 1000 && !health.hashed_wrongly(time)) ++count;
    return count;
}

TEST(Watchdog, ItsPatienceSuitsWhatTheDeviceDoes) {
    Watchdog watchdog(usual_policy);
    EXPECT_EQ(seconds_until_finding(watchdog), 3600);
    watchdog.enter(Watchdog::Phase::searching);
    EXPECT_NEAR(seconds_until_finding(watchdog), 600, 1);
    watchdog.saw_batch(Seconds(0.01));
    EXPECT_NEAR(seconds_until_finding(watchdog), 30, 1);
    EXPECT_NEAR(seconds_until_finding(watchdog), 15, 1);
    watchdog.saw_batch(Seconds(20));
    EXPECT_NEAR(seconds_until_finding(watchdog), 200, 1);
    watchdog.enter(Watchdog::Phase::preparing);
    EXPECT_NEAR(seconds_until_finding(watchdog), 600, 1);
}

TEST(Health, TheBackOffDoublesUntilAHealthyStretchOrTheEnd) {
    Health health(usual_policy);
    for (const double back_off : {1, 2, 4}) EXPECT_EQ(health.erred(second(0)), Seconds(back_off));
    health.passed_test(second(10));
    for (const double back_off : {1, 2, 4, 8, 16}) {
        EXPECT_EQ(health.erred(second(400)), Seconds(back_off));
        health.passed_test(second(399));
    }
    EXPECT_FALSE(health.erred(second(400)));
}

TEST(Health, RebuildsEverMoreRarelyWhereItDoesNotHelp) {
    Health health(usual_policy);
    for (const u64 count : {3, 6, 12}) {
        health.passed_test(second(10));
        EXPECT_EQ(wrong_hashes_until_rebuild(health, second(9)), 1000U);
        EXPECT_EQ(wrong_hashes_until_rebuild(health, second(11)), count);
    }
    health.passed_test(second(12));
    EXPECT_EQ(wrong_hashes_until_rebuild(health, second(1000)), 3U);
}

}  // namespace
}  // namespace adit::engine
