#include <gmock/gmock.h>

#include "core/threads.hpp"
#include "judge/submissions.hpp"
#include "support/property.hpp"

namespace adit::judge {
namespace {

class Judging : public testing::Test {
protected:
    /// Shares of all three families and of four epochs, in turns.
    std::vector<Submission> mixed_shares(u64 count) {
        std::vector<Submission> shares;
        for (u64 i = 0; i < count; ++i) {
            const Work work =
                i % 7 == 0 ? sample_work(small_pico, 0) : test::work_of_epoch(i % 7 == 1 ? "kawpow" : "ethash", i % 4);
            shares.push_back(test::true_share(verifier, work, i));
        }
        return shares;
    }

    const Algorithm small_pico = test::small_variant(find_algorithm("cn-pico"));
    CacheStore caches{2 * 251 * ethash::row_bytes, CacheStore::within_budget};
    cpu::Verifier verifier{caches};
};

TEST_F(Judging, GivesEachShareOfAMixedBatchItsOwnRuling) {
    std::vector<Submission> shares = mixed_shares(60);
    for (size_t i = 0; i < shares.size(); ++i) {
        if (i % 5 == 1) shares[i].answer.mix->back() ^= 1;
        if (i % 5 == 2) shares[i].answer.hash->back() ^= 1;
        if (i % 5 == 3) shares[i].target = Target(Hash256{});
        if (i % 5 == 4) shares[i].answer = {};
    }
    std::atomic<size_t> hashed = 0;
    const Judge judge(verifier, nullptr, {.threads = 3, .on_hashed = [&](size_t more) { hashed += more; }});
    const std::vector<Ruling> rulings = judge.rule_all(shares, {});
    constexpr std::array faults{Fault::none, Fault::wrong_mix, Fault::wrong_hash, Fault::above_target, Fault::none};
    ASSERT_EQ(rulings.size(), shares.size());
    for (size_t i = 0; i < shares.size(); ++i) EXPECT_EQ(rulings[i].fault, faults.at(i % 5)) << i;
    EXPECT_EQ(hashed, shares.size());
}

TEST_F(Judging, EightThreadsMixEpochsThatDoNotAllFit) {
    const std::vector<Submission> shares = mixed_shares(14);
    const Judge judge(verifier, nullptr, {.threads = 2});
    run_on_threads(8, {}, [&](u32 thread, const std::stop_token& stop) {
        EXPECT_TRUE(test::is_valid(judge.rule(shares[thread])));
        EXPECT_TRUE(std::ranges::all_of(judge.rule_all(std::span(shares).subspan(thread, 6), stop), test::is_valid));
    });
    EXPECT_LE(caches.held_bytes(), caches.budget_bytes());
}

TEST_F(Judging, RefusesEarlyOnlyWhatMissesTheTargetAsClaimed) {
    const Judge judge(verifier, nullptr, {.refuse_early_from_bytes = 0});
    for (Submission share : mixed_shares(3)) {
        EXPECT_TRUE(test::is_valid(judge.rule(share)));
        if (share.attempt.work.algorithm->has_table()) share.answer.hash.reset();
        EXPECT_TRUE(test::is_valid(judge.rule(share)));
        share.target = Target(Hash256{});
        for (const Ruling& ruling : {judge.rule(share), judge.rule_all({&share, 1}, {}).at(0)}) {
            EXPECT_EQ(ruling.fault, Fault::above_target);
            EXPECT_FALSE(ruling.digest);
        }
    }
}

TEST(Difficulty, AsANumberGivesTheTargetOfItsText) {
    EXPECT_PROPERTY([](u64 bits, u8 shift) {
        for (const u64 difficulty : {std::max<u64>(bits, 1), u64{1} << shift % 64, ~u64{0} >> shift % 64})
            for (const Algorithm* algorithm :
                 {&find_algorithm("ethash"), &find_algorithm("cn/0"), &find_algorithm("autolykos2")})
                RC_ASSERT(algorithm->target_for(difficulty) == algorithm->target_for(std::to_string(difficulty)));
    });
}

}  // namespace
}  // namespace adit::judge
