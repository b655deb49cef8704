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
    const auto spoiled = [&](const std::function<void(Digest&, u64)>& spoil) {
        return [=](const Work& work, u64 nonce) {
            Digest digest = truth(work, nonce);
            spoil(digest, nonce);
            return digest;
        };
    };
    const std::vector<decltype(rigging.hash)> faults{
        test::toy_hash, spoiled([](Digest& digest, u64 nonce) { digest.hash[0] ^= nonce < 5 ? 0x80 : 0; }),
        spoiled([](Digest& digest, u64) {
            if (digest.mix != Hash256()) ++digest.mix[0];
        }),
        spoiled([](Digest& digest, u64 nonce) { digest = nonce < 5 ? Digest() : digest; }),
        // As if left over from a true share.
        spoiled([](Digest& digest, u64 nonce) { digest.hash = nonce < 5 ? Hash256{0, 0, 0, 0, 0, 1} : digest.hash; }),
        [&](const Work& work, u64 nonce) { return truth(work, nonce ^ 1); }};
    for (const char* name : {"ethash", "autolykos2"}) {
        const Algorithm small = test::small_variant(find_algorithm(name));
        CardHasher own_card(std::make_unique<test::FakeProcessor>(rigging), 0s);
        std::vector<Submission> shares;
        for (u64 nonce = 0; nonce < 15; ++nonce) {
            const Work work = sample_work(small, 5);
            const Digest digest = truth(work, nonce);
            const auto mix = small.has_mix() ? std::optional(digest.mix) : std::nullopt;
            const auto claims =
                std::to_array<Answer>({{}, {mix}, {{}, digest.hash}, {mix, digest.hash}, {{}, Hash256()}});
            shares.push_back({{work, nonce}, claims.at(nonce % 5), Target::from_difficulty(2)});
        }
        const std::vector<Ruling> expected = Judge(verifier, nullptr, {}).rule_all(shares, {});
        for (const auto& fault : faults) {
            rigging.hash = fault;
            const std::vector<Ruling> rulings = Judge(verifier, &own_card, {}).rule_all(shares, {});
            for (size_t i = 0; i < shares.size(); ++i) EXPECT_EQ(rulings.at(i).digest, expected[i].digest) << name << i;
        }
        EXPECT_EQ(own_card.tally().hashes, faults.size() * (small.has_mix() ? 12 : 9)) << "those that claim something";
    }
}

TEST_F(JudgingOnACard, ABlockIsFoundThoughTheCardFails) {
    rigging.largest_epoch = 0;
    std::vector<Submission> shares = shares_of(1);
    shares[0].block_target = Target(Hash256());
    shares[1].block_target = shares[1].target;
    const std::vector<Ruling> rulings = judge.rule_all(shares, {});
    EXPECT_TRUE(rulings.at(0).failure);
    EXPECT_TRUE(test::is_valid(rulings.at(1)) && rulings[1].is_block);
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
