#include "server/difficulty.hpp"

#include <cmath>
#include <random>

#include "support/property.hpp"

namespace adit::server {
namespace {

/// A miner of a given rate, at a pool that sends a job every 30 s and aims at a share every 10.
struct PacedMiner {
    /// Returns the shares that it has found.
    u64 mine(double rate, double seconds) {
        u64 shares = 0;
        for (const double end = time + seconds; time < end;) {
            const double tick = 10 * std::floor(time / 10 + 1);
            const double pace = std::max(rate / static_cast<double>(rule.difficulty()), 1e-12);
            time = std::min(time + std::exponential_distribution(pace)(random), tick);
            if (time < tick) {
                rule.credit(rule.difficulty());
                ++shares;
            }
            rule.review(at(time), std::fmod(time, 30) == 0, false);
        }
        return shares;
    }

    static Clock::time_point at(double seconds) {
        return Clock::time_point(std::chrono::round<Clock::duration>(Seconds(seconds)));
    }

    std::mt19937_64 random;
    double time = 0;
    DifficultyRule rule{200'000'000, Seconds(10), at(0)};
};

TEST(Difficulty, FindsAnyRateWithoutAFloodAndFollowsItsChanges) {
    EXPECT_PROPERTY([](u64 seed) {
        PacedMiner miner{std::mt19937_64(seed)};
        const double rate = 1e6 * std::exp2(*rc::gen::inRange(0, 24));
        RC_ASSERT(miner.mine(rate, 600) < 250U);
        for (const double present_rate : {rate, rate / 3, 2 * rate}) {
            miner.mine(present_rate, 1800);
            const u64 shares = miner.mine(present_rate, 3600);
            RC_ASSERT(shares > 360U / 2 && shares < 360U * 2);
        }
    });
}

TEST(Difficulty, APausedMinerKeepsAThousandthOfTheStart) {
    PacedMiner miner;
    miner.mine(0, 86'400);
    EXPECT_EQ(miner.rule.difficulty(), 200'000'000U / 1024);
}

TEST(Difficulty, SharesThatWaitForThePoolAreNoSignOfSlowness) {
    PacedMiner miner;
    miner.rule.review(PacedMiner::at(100), true, true);
    EXPECT_EQ(miner.rule.difficulty(), 200'000'000U);
}

}  // namespace
}  // namespace adit::server
