#include <future>

#include <gmock/gmock.h>

#include "engine/fakes.hpp"
#include "gpu/discovery.hpp"
#include "judge/submissions.hpp"

namespace adit::judge {
namespace {

using namespace std::chrono_literals;

class JudgingOnACard : public testing::Test {
protected:
    JudgingOnACard() {
        rigging.hash = [this](const Work& work, u64 nonce) { return verifier.hash(work, nonce, {}); };
    }

    std::vector<Submission> shares_of(u32 epoch) {
        return {test::true_share(verifier, test::work_of_epoch("ethash", epoch), 1),
                test::true_share(verifier, test::work_of_epoch("ethash", epoch), 2)};
    }

    bool accepts(u32 epoch) { return std::ranges::all_of(judge.rule_all(shares_of(epoch), {}), test::is_valid); }

    CacheStore caches;
    cpu::Verifier verifier{caches};
    test::Rigging rigging;
    CardHasher card{std::make_unique<test::FakeProcessor>(rigging), 1h};
    Judge judge{verifier, &card, {}};
};

TEST_F(JudgingOnACard, ABrokenCardRefusesNoTrueShare) {
    rigging.hash = test::toy_hash;
    EXPECT_TRUE(accepts(0));
    EXPECT_EQ(card.tally().hashes, 2U);
}

TEST_F(JudgingOnACard, AnotherEpochGoesToTheCpuDuringABuildAndWhileTheCardIsInUse) {
    rigging.prepare_gate.shut();
    auto building = std::async(std::launch::async, [&] { return accepts(0); });
    EXPECT_TRUE(test::eventually([&] { return rigging.prepares == 1; }));
    EXPECT_TRUE(accepts(1));
    auto waiting = std::async(std::launch::async, [&] { return accepts(0); });
    rigging.prepare_gate.open();
    EXPECT_TRUE(building.get() && waiting.get());
    EXPECT_TRUE(accepts(1));
    EXPECT_EQ(card.tally().hashes, 4U);
}

TEST_F(JudgingOnACard, AFailureStaysWithTheSharesThatItHits) {
    rigging.largest_epoch = 0;
    for (const Ruling& ruling : judge.rule_all(shares_of(1), {}))
        EXPECT_THROW(std::rethrow_exception(ruling.failure), OutOfMemory);
    EXPECT_TRUE(accepts(0));
    EXPECT_EQ(card.tally().hashes, 2U);
}

TEST(JudgingOnOpenclSlow, TheKernelsOfEachFamilyGiveTheReferencesDigests) {
    const gpu::Survey opencl = gpu::survey(Backend::opencl);
    ASSERT_FALSE(opencl.adapters.empty()) << opencl.problem;
    CacheStore caches;
    ReferenceHasher reference(caches);
    const Algorithm pico = test::small_variant(find_algorithm("cn-pico"));
    const std::array works{test::work_of_epoch("ethash", 0), test::work_of_epoch("kawpow", 0), sample_work(pico, 0)};
    std::vector<Submission> shares;
    std::vector<Digest> expected;
    for (u64 i = 0; i < 15; ++i) {
        // With nothing claimed, the CPU cannot step in for a wrong result.
        shares.push_back({.attempt = {works.at(i % 3), i}});
        expected.push_back(reference.hash(works.at(i % 3), i, {}));
    }

    cpu::Verifier verifier(caches);
    CardHasher card(gpu::make_processor(opencl.adapters.front(), {}, caches), 0s);
    const std::vector<Ruling> rulings = Judge(verifier, &card, {}).rule_all(shares, {});
    for (size_t i = 0; i < shares.size(); ++i) EXPECT_EQ(rulings.at(i).digest, expected[i]) << i;
    EXPECT_EQ(card.tally().hashes, shares.size());
}

}  // namespace
}  // namespace adit::judge
