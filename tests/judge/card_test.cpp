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

TEST_F(JudgingOnACard, NoFaultOfACardChangesAVerdictWhateverIsClaimed) {
    const auto truth = rigging.hash;
    const auto spoiled = [&](const std::function<void(Hash256&, u64)>& spoil) {
        return [=](const Work& work, u64 nonce) {
            Digest digest = truth(work, nonce);
            spoil(digest.hash, nonce);
            return digest;
        };
    };
    const std::vector<decltype(rigging.hash)> faults{
        test::toy_hash, spoiled([](Hash256& hash, u64 nonce) { hash[0] ^= nonce == 1 ? 0x80 : 0; }),
        spoiled([](Hash256& hash, u64 nonce) { hash = nonce < 4 ? Hash256() : hash; }),
        spoiled([](Hash256& hash, u64) { hash = {0, 0, 0, 0, 0, 1}; })};  // As if left over from a true share.
    for (const char* name : {"ethash", "autolykos2"}) {
        const Algorithm small = test::small_variant(find_algorithm(name));
        CardHasher own_card(std::make_unique<test::FakeProcessor>(rigging), 0s);
        std::vector<Submission> shares;
        for (u64 nonce = 0; nonce < 12; ++nonce) {
            shares.push_back({{sample_work(small, 5), nonce}, {}, Target::from_difficulty(2)});
            if (small.has_mix()) shares.back().answer.mix = truth(shares.back().attempt.work, nonce).mix;
        }
        const std::vector<Ruling> expected = Judge(verifier, nullptr, {}).rule_all(shares, {});
        for (const auto& fault : faults) {
            rigging.hash = fault;
            const std::vector<Ruling> rulings = Judge(verifier, &own_card, {}).rule_all(shares, {});
            for (size_t i = 0; i < shares.size(); ++i) EXPECT_EQ(rulings.at(i).digest, expected[i].digest) << name << i;
        }
        EXPECT_EQ(own_card.tally().hashes, faults.size() * shares.size());
    }
}

TEST_F(JudgingOnACard, ItsWordStandsForASmallHashOnceTheCpuAgreesOnOne) {
    // It reaches a difficulty above 2^24.
    const Algorithm small = test::small_variant(find_algorithm("autolykos2"));
    const Submission found{{sample_work(small, 5), 638'904}, {}, Target::from_difficulty(1 << 24)};
    const Digest made_up{.hash = {0, 0, 0, 0, 0, 1}};
    rigging.hash = [&](const Work& work, u64 nonce) { return nonce == 0 ? made_up : verifier.hash(work, nonce, {}); };
    Submission unchecked = found;
    unchecked.attempt.nonce = 0;
    const std::vector<Ruling> rulings = judge.rule_all(std::array{unchecked, found}, {});
    EXPECT_EQ(rulings.at(0).digest, made_up);
    EXPECT_TRUE(test::is_valid(rulings.at(1)));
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
    CardHasher card(gpu::make_processor(opencl.adapters.front(), {}, caches), 0s);
    for (const Work& work : works) {
        std::vector<cpu::Slot> slots(5);
        for (u64 nonce = 0; nonce < slots.size(); ++nonce) slots[nonce] = {&work, nonce};
        ASSERT_TRUE(card.try_hash(slots, {}));
        for (const cpu::Slot& slot : slots) EXPECT_EQ(slot.digest, reference.hash(work, slot.nonce, {})) << slot.nonce;
    }
    EXPECT_EQ(card.tally().hashes, 15U);
}

}  // namespace
}  // namespace adit::judge
