#include "cpu/cryptonight/interleave.hpp"

#include <map>

#include "support/property.hpp"

namespace adit::cpu {
namespace {

/// One thread's hashes a second, for each number of hashes in step.
using Rates = std::map<u32, double>;

const Rates free_cache{{1, 70}, {2, 120}, {3, 100}, {4, 60}, {8, 45}, {16, 62}};
const Rates busy_cache{{1, 13}, {2, 15}, {3, 19}, {4, 24}, {8, 41}, {16, 62}};

/// Mines on four threads for `seconds`, and gives the rate as a share of the best.
double mine(Interleave& interleave, const Rates& rates, double seconds) {
    double time = 0;
    double hashes = 0;
    while (time < seconds) {
        const u32 ways = interleave.ways();
        for (int thread = 0; thread < 4; ++thread) interleave.record(ways, ways / rates.at(ways));
        time += ways / rates.at(ways);
        hashes += ways;
    }
    return hashes / time / std::ranges::max_element(rates, {}, &Rates::value_type::second)->second;
}

TEST(Interleave, FindsTheBestOfAnyRatesAndThenLosesLittle) {
    EXPECT_PROPERTY([](const std::array<u8, 6>& draws) {
        Rates rates = free_cache;
        size_t i = 0;
        for (auto& [ways, rate] : rates) rate = 40 + draws.at(i++);
        Interleave interleave(4, 16);
        mine(interleave, rates, 4);
        RC_ASSERT(interleave.winner().has_value());
        for (const auto& [ways, rate] : rates) RC_ASSERT(rate <= rates.at(*interleave.winner()) + 1e-6);
        RC_ASSERT(mine(interleave, rates, 1000) > 0.99);
    });
}

TEST(Interleave, FollowsARateThatFallsForGoodButNotAPassingOne) {
    Interleave interleave(4, 16);
    mine(interleave, free_cache, 700);
    ASSERT_EQ(interleave.winner(), 2U);
    for (int dip = 0; dip < 5; ++dip) {
        mine(interleave, busy_cache, 6);
        EXPECT_EQ(interleave.ways(), 2U);
        EXPECT_DOUBLE_EQ(std::round(100 * mine(interleave, free_cache, 3)), 100);
    }
    mine(interleave, busy_cache, 15);
    EXPECT_EQ(interleave.winner(), 16U);
}

TEST(Interleave, FindsAFreedCacheThatTheWinnersRateDoesNotShow) {
    Interleave interleave(4, 16);
    mine(interleave, busy_cache, 3000);
    ASSERT_EQ(interleave.winner(), 16U);
    mine(interleave, free_cache, 330);
    EXPECT_EQ(interleave.winner(), 2U);
}

TEST(Interleave, KeepsItsWinnerAgainstAnEqual) {
    Interleave interleave(4, 2);
    mine(interleave, {{1, 100}, {2, 99}}, 5);
    mine(interleave, {{1, 100}, {2, 102}}, 100);
    EXPECT_EQ(interleave.winner(), 1U);
    mine(interleave, {{1, 100}, {2, 105}}, 330);
    EXPECT_EQ(interleave.winner(), 2U);
}

TEST(Interleave, StaysWithinItsLimitAndIgnoresBatchesOfOtherSizes) {
    for (const auto& [most, winner] : {std::array{0U, 1U}, {1U, 1U}, {7U, 4U}}) {
        Interleave interleave(4, most);
        for (int batch = 0; batch < 100; ++batch) interleave.record(16, 1);
        EXPECT_EQ(interleave.winner(), std::nullopt);
        mine(interleave, busy_cache, 5);
        EXPECT_EQ(interleave.winner(), winner);
    }
}

}  // namespace
}  // namespace adit::cpu
