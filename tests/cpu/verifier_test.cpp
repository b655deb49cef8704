#include "cpu/verifier.hpp"

#include <cfenv>
#include <future>
#include <set>

#include "algo/cryptonight/steps.hpp"
#include "core/error.hpp"
#include "cpu/cryptonight/hasher.hpp"
#include "cpu/cryptonight/quick_root.hpp"
#include "cpu/paths.hpp"
#include "support/known_answers.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace adit::cpu {
namespace {

std::vector<Digest> hash_in_step(Verifier& verifier, std::span<const Attempt> attempts) {
    std::vector<Slot> slots;
    for (const Attempt& attempt : attempts) slots.push_back({&attempt.work, attempt.nonce});
    verifier.hash_in_step(slots, {});
    std::vector<Digest> digests(slots.size());
    std::ranges::transform(slots, digests.begin(), &Slot::digest);
    return digests;
}

class VerifierTest : public testing::Test {
protected:
    std::vector<Digest> expected(const std::vector<Attempt>& attempts) {
        std::vector<Digest> digests(attempts.size());
        for (size_t i = 0; i < attempts.size(); ++i)
            digests[i] = reference.hash(attempts[i].work, attempts[i].nonce, {});
        return digests;
    }

    CacheStore caches;
    ReferenceHasher reference{caches};
    Verifier verifier{caches};
};

TEST_F(VerifierTest, EveryPathAgreesWithTheReferenceAtEveryBatchSize) {
    for (const Algorithm& algorithm : algorithms()) {
        const test::SmallAlgorithm small(algorithm);
        std::vector<Attempt> attempts(algorithm.has_table() ? Verifier::step_for(algorithm) + 3 : 5);
        for (size_t i = 0; i < attempts.size(); ++i)
            attempts[i] = {small.work(static_cast<u8>(i), 77), 0x9e3779b97f4a7c15 * i};
        const std::vector<Digest> all = expected(attempts);
        for (const Features& features : test::feature_sets()) {
            Verifier forced(caches, features);
            for (const size_t count : {size_t{1}, size_t{2}, size_t{3}, attempts.size()})
                EXPECT_EQ(hash_in_step(forced, std::span(attempts).first(count)),
                          std::vector(all.begin(), std::next(all.begin(), static_cast<i64>(count))))
                    << algorithm.name << " on " << features.describe() << ", " << count << " at once";
        }
    }
}

TEST_F(VerifierTest, CryptonightAgreesWithTheReferenceAtFourAndMoreWays) {
    CryptonightHasher hasher(Features::detect());
    for (const Algorithm& algorithm : algorithms()) {
        if (algorithm.has_table()) continue;
        const test::SmallAlgorithm small(algorithm);
        const Work work = small.work(1, 77);
        for (const size_t ways : {size_t{4}, size_t{7}, max_ways}) {
            std::vector<Slot> slots(ways);
            for (u64 nonce = 0; nonce < ways; ++nonce) slots[nonce] = {.work = &work, .nonce = nonce};
            hasher.hash(slots, {});
            for (const Slot& slot : slots)
                EXPECT_EQ(slot.digest, reference.hash(work, slot.nonce, {})) << algorithm.name << ", " << ways;
        }
    }
}

TEST_F(VerifierTest, AMixedListComesBackInOrder) {
    const std::array smalls{
        test::SmallAlgorithm(find_algorithm("kawpow")), test::SmallAlgorithm(find_algorithm("cn/r")),
        test::SmallAlgorithm(find_algorithm("ethash")), test::SmallAlgorithm(find_algorithm("cn/1"))};
    std::vector<Attempt> attempts;
    for (u8 i = 0; i < 6; ++i)
        for (const test::SmallAlgorithm& small : smalls)
            attempts.push_back({small.work(i, std::array{2, 3, 30'000}[i % 3]), i});
    const std::vector<Digest> all = expected(attempts);

    const auto one_by_one = [&] {
        for (size_t i = 0; i < attempts.size(); ++i)
            EXPECT_EQ(verifier.hash(attempts[i].work, attempts[i].nonce, {}), all[i]);
    };
    std::array<std::future<void>, 8> threads;
    for (std::future<void>& thread : threads) thread = std::async(std::launch::async, one_by_one);
    for (std::future<void>& thread : threads) thread.get();
}

TEST_F(VerifierTest, AgreesWithTheReferenceOnAnyMixOfCryptonightProperties) {
    using cryptonight::Base;
    EXPECT_PROPERTY([&](const std::array<bool, 7>& flags, u64 height, u32 nonce) {
        const Algorithm algorithm{"made up",
                                  cryptonight::Variant{.base = *rc::gen::element(Base::v0, Base::v1, Base::v2, Base::r),
                                                       .scratchpad_bytes = 1024,
                                                       .iterations = *rc::gen::inRange(1U, 9000U),
                                                       .fold = flags[0],
                                                       .reverse = flags[1],
                                                       .ccx = flags[2] && flags[3],
                                                       .xtl = flags[3],
                                                       .heavy = flags[4],
                                                       .xhv = flags[5],
                                                       .tube = flags[6] && flags[4]}};
        const Work work = Work::from_blob(algorithm, Bytes(76), height, 39);
        RC_ASSERT(verifier.hash(work, nonce, {}).hash == reference.hash(work, nonce, {}).hash);
    });
}

TEST_F(VerifierTest, IgnoresAndKeepsTheCallersRoundingMode) {
    for (const char* name : {"cn/ccx", "cn/gpu", "cn/2"}) {
        const test::SmallAlgorithm small(find_algorithm(name));
        const Digest digest = reference.hash(small.work(), 1, {});
        std::fesetround(FE_DOWNWARD);
        EXPECT_EQ(verifier.hash(small.work(), 1, {}), digest) << name;
        EXPECT_EQ(reference.hash(small.work(), 1, {}), digest) << name;
        EXPECT_EQ(std::fegetround(), FE_DOWNWARD);
        std::fesetround(FE_TONEAREST);
    }
}

TEST_F(VerifierTest, WorksOnAfterAStop) {
    const std::stop_source source;
    source.request_stop();
    for (const char* name : {"ethash", "kawpow", "fishhash", "autolykos2", "octopus", "cn/r", "cn/gpu"}) {
        const test::SmallAlgorithm small(find_algorithm(name));
        const Digest digest = reference.hash(small.work(), 1, {});
        EXPECT_THROW(verifier.hash(small.work(), 1, source.get_token()), Cancelled) << name;
        EXPECT_EQ(verifier.hash(small.work(), 1, {}), digest) << name;
    }
}

TEST_F(VerifierTest, AVectorOfEachCryptonightVariant) {
    std::set<const Algorithm*> seen;
    test::expect_known_answers(verifier, "cryptonight.jsonl",
                               [&](const Work& work) { return seen.insert(work.algorithm).second; });
}

TEST_F(VerifierTest, SlowCryptonightVectors) {
    test::expect_known_answers(verifier, "cryptonight.jsonl", [](const Work&) { return true; });
}

TEST_F(VerifierTest, VectorsOfEarlyEpochs) {
    for (const char* file : {"ethash.jsonl", "progpow.jsonl"})
        test::expect_known_answers(verifier, file, [](const Work& work) { return test::is_early(work.table); });
}

TEST_F(VerifierTest, SlowVectorsOfLaterEpochs) {
    test::expect_known_answers(verifier, "ethash.jsonl", [](const Work& work) { return !test::is_early(work.table); });
}

#ifdef __x86_64__
TEST(QuickRoot, IsExactAroundEachStep) {
    EXPECT_EQ(quick_root(0), 0U);
    EXPECT_EQ(quick_root(~u64{0}), cryptonight::max_root);
    for (u64 g = cryptonight::max_root; g > 100'003; g -= 100'003) {
        for (const u64 distance : {1, 4096, 8192, 16'384, 32'768, 65'536}) {
            ASSERT_EQ(quick_root(cryptonight::least_with_root(g) - distance), g - 1);
            ASSERT_EQ(quick_root(cryptonight::least_with_root(g - 1) + distance - 1), g - 1);
        }
    }
}
#endif

}  // namespace
}  // namespace adit::cpu
