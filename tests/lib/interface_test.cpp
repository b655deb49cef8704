#include <gmock/gmock.h>

#include "algo/fault.hpp"
#include "lib/known_share.hpp"

namespace adit {
namespace {

using test::KnownShare;
using testing::HasSubstr;

/// Expects the same refusal from a single call and from the middle of a batch, whose other shares stay valid.
void expect_refusal(const libadit::Verifier& verifier, const libadit::Share& share, adit_status status,
                    std::string_view reason) {
    static const KnownShare good = KnownShare::of("cn/upx2");
    const std::vector batch = verifier.verify_batch(std::array{good.share(), share, good.share()});
    EXPECT_TRUE(batch[0].valid && batch[2].valid);
    for (const libadit::Verdict& verdict : {verifier.verify(share), batch[1]}) {
        EXPECT_FALSE(verdict.valid);
        EXPECT_EQ(verdict.status, status);
        EXPECT_THAT(verdict.reason.message, HasSubstr(std::string(reason)));
    }
    EXPECT_EQ(adit_verify(verifier.get(), &share, nullptr), status);
}

TEST(Library, VerifiesAKnownAnswerOfEveryAlgorithmInOneBatch) {
    std::vector<KnownShare> known;
    for (const std::string_view name : libadit::algorithms())
        known.push_back(KnownShare::of(name == "etchash" ? "ethash" : std::string(name)));
    known.at(1).algorithm = "ETCHASH";  // Its early epochs are Ethash's.
    ASSERT_EQ(known.size(), algorithms().size());
    std::vector<libadit::Share> shares(known.size());
    std::ranges::transform(known, shares.begin(), &KnownShare::share);

    const std::vector verdicts = libadit::Verifier().verify_batch(shares);
    for (size_t i = 0; i < known.size(); ++i) {
        EXPECT_TRUE(verdicts[i].valid) << known[i].algorithm << ": " << verdicts[i].reason.message;
        EXPECT_TRUE(std::bit_cast<Digest>(verdicts[i].digest) == known[i].claimed);
        EXPECT_EQ(verdicts[i].difficulty, Target(known[i].number()).difficulty());
    }
}

TEST(Library, AHashOnTheBoundaryIsValidAndOneAboveItIsNot) {
    const libadit::Verifier verifier;
    for (const char* algorithm : {"ethash", "kawpow", "cn-pico"}) {
        const KnownShare known = KnownShare::of(algorithm);
        libadit::Share share = known.share();
        EXPECT_TRUE(std::bit_cast<Digest>(verifier.hash(share.work)) == known.claimed);
        Hash256 target = known.number();
        share.difficulty = 0;
        share.target = libadit::bytes(target);
        EXPECT_TRUE(verifier.verify(share).valid);
        for (size_t i = target.size(); target.at(--i)-- == 0;) {
        }
        expect_refusal(verifier, share, ADIT_ABOVE_TARGET, "above the target");

        share.target = {};
        share.difficulty = static_cast<u64>(verifier.verify(known.share()).difficulty);
        EXPECT_TRUE(verifier.verify(share).valid);
        ++share.difficulty;
        expect_refusal(verifier, share, ADIT_ABOVE_TARGET, "above the target");
    }
}

TEST(Library, AHashOnTheBoundaryIsInvalidWhereTheChainSaysSo) {
    const libadit::Verifier verifier;
    for (const char* algorithm : {"autolykos2", "octopus"}) {
        const KnownShare known = KnownShare::of(algorithm);
        Hash256 target = known.number();
        libadit::Share share{.work = known.share().work, .target = libadit::bytes(target)};
        expect_refusal(verifier, share, ADIT_ABOVE_TARGET, "above the target");
        ++target.back();
        EXPECT_TRUE(verifier.verify(share).valid) << algorithm;
    }
}

TEST(Library, AnAlgorithmWithNoLightCacheIsAlwaysPrepared) {
    const libadit::Verifier verifier({.memory_budget = 1});
    for (const bool wait : {true, false}) verifier.prepare("autolykos2", 1'950'000, wait);
    EXPECT_TRUE(verifier.is_prepared("autolykos2", 7));
    EXPECT_TRUE(verifier.verify(KnownShare::of("autolykos2", 1'950'000).share()).valid);
    EXPECT_EQ(verifier.memory_used(), 0U);
    EXPECT_THROW(verifier.prepare("fishhash", ADIT_NO_HEIGHT), libadit::Error);
}

TEST(Library, AMadeUpMixThatPassesTheQuickCheckIsRefused) {
    for (const bool refuse_early : {false, true}) {
        const libadit::Verifier verifier({.refuse_early = refuse_early});
        for (const char* algorithm : {"ethash", "kawpow"}) {
            KnownShare forged = KnownShare::of(algorithm);
            libadit::Share share = forged.share();
            share.hash = {};
            share.difficulty = 1000;
            for (u64 tries = 0;
                 claim_misses_target(forged.attempt, {forged.claimed.mix}, Target::from_difficulty(1000));)
                store(forged.claimed.mix.data(), ++tries);
            expect_refusal(verifier, share, ADIT_WRONG_MIX, "mix");
        }
    }
}

TEST(Library, RefusesJunkEarlyWithoutALightCache) {
    const libadit::Verifier verifier({.refuse_early = true});
    const KnownShare known = KnownShare::of("ethash");
    libadit::Share share = known.share();
    share.difficulty = u64{1} << 60;
    expect_refusal(verifier, share, ADIT_ABOVE_TARGET, "as claimed");
    EXPECT_EQ(verifier.verify(share).difficulty, 0);
    EXPECT_EQ(verifier.memory_used(), 0U);
}

TEST(Library, BadSharesGetAStatusAndAReason) {
    using Share = libadit::Share;
    struct Case {
        const char* algorithm;
        void (*spoil)(Share&);
        const char* reason;
    };
    const auto cases = std::to_array<Case>({
        {"ethash", [](Share& s) { s.work.input.size = 31; }, "32 bytes, not 31"},
        {"ethash", [](Share& s) { s.mix.size = 0; }, "mix must have 32 bytes"},
        {"ethash", [](Share& s) { s.hash.size = SIZE_MAX; }, "hash must have 32 bytes"},
        {"ethash", [](Share& s) { s.work.input.data = nullptr; }, "header hash is null"},
        {"ethash", [](Share& s) { s.mix.data = nullptr; }, "mix is null"},
        {"ethash", [](Share& s) { s.work.algorithm = nullptr; }, "algorithm is null"},
        {"ethash", [](Share& s) { s.work.algorithm = "ethsah"; }, "ethash"},
        {"ethash", [](Share& s) { s.work.height = u64{4096} * 30'000; }, "past the limit of epoch 4095"},
        {"kawpow", [](Share& s) { s.work.height = ADIT_NO_HEIGHT - 1; }, "past the limit"},
        {"ethash", [](Share& s) { s.work.height = ADIT_NO_HEIGHT; }, "needs a height"},
        {"ethash", [](Share& s) { s.difficulty = 0; }, "difficulty above zero"},
        {"ethash", [](Share& s) { s.target = s.hash; }, "not both"},
        {"ethash", [](Share& s) { s = {}; }, "null"},
        {"fishhash", [](Share& s) { s.work.input.size = 32; }, "180 bytes, not 32"},
        {"fishhash", [](Share& s) { s.mix = s.hash; }, "has no mix"},
        {"karlsenhashv2", [](Share& s) { s.work.input.size = SIZE_MAX; }, "80 bytes, not"},
        {"karlsenhashv2", [](Share& s) { s.work.nonce = 1; }, "within the input"},
        {"autolykos2", [](Share& s) { s.work.height = ADIT_NO_HEIGHT; }, "needs a height"},
        {"autolykos2", [](Share& s) { s.work.height = u64{1} << 32; }, "past the limit"},
        {"octopus", [](Share& s) { s.work.height = u64{4096} * 524'288; }, "past the limit of epoch 4095"},
        {"cn/1", [](Share& s) { s.work.input.size = 42; }, "at least 43 bytes"},
        {"cn/1", [](Share& s) { s.work.input.size = SIZE_MAX; }, "past the limit"},
        {"cn/1", [](Share& s) { s.work.input.data = nullptr; }, "input is null"},
        {"cn/1", [](Share& s) { s.work.nonce = 1; }, "within the input"},
        {"cn/1", [](Share& s) { s.mix = s.hash; }, "has no mix"},
        {"cn/r", [](Share& s) { s.work.height = ADIT_NO_HEIGHT; }, "height is missing"},
    });
    const libadit::Verifier verifier;
    for (const auto& [algorithm, spoil, reason] : cases) {
        const KnownShare known = KnownShare::of(algorithm);
        Share share = known.share();
        spoil(share);
        expect_refusal(verifier, share, ADIT_BAD_INPUT, reason);
    }
    EXPECT_EQ(verifier.memory_used(), 0U);
}

TEST(Library, EveryNullPointerIsAStatus) {
    const libadit::Verifier owner;
    adit_verifier* const verifier = owner.get();
    const KnownShare known = KnownShare::of("cn/upx2");
    const adit_share share = known.share();
    adit_digest digest;
    std::array<adit_verdict, 4> verdicts;
    verdicts.fill({.valid = true});
    const std::array statuses{adit_verifier_create(nullptr, nullptr, nullptr),
                              adit_target_for(nullptr, "1", digest.hash, nullptr),
                              adit_target_for("ethash", nullptr, digest.hash, nullptr),
                              adit_target_for("ethash", "1", nullptr, nullptr),
                              adit_prepare(nullptr, "ethash", 0, true, nullptr),
                              adit_prepare(verifier, nullptr, 0, true, nullptr),
                              adit_hash(nullptr, &share.work, &digest, nullptr),
                              adit_hash(verifier, nullptr, &digest, nullptr),
                              adit_hash(verifier, &share.work, nullptr, nullptr),
                              adit_verify(nullptr, &share, &verdicts.at(0)),
                              adit_verify(verifier, nullptr, &verdicts.at(1)),
                              adit_verify_batch(nullptr, &share, 1, &verdicts.at(2)),
                              adit_verify_batch(verifier, nullptr, 1, &verdicts.at(3)),
                              adit_verify_batch(verifier, &share, 1, nullptr)};
    EXPECT_THAT(statuses, testing::Each(ADIT_BAD_INPUT));
    for (const adit_verdict& verdict : verdicts) EXPECT_TRUE(!verdict.valid && verdict.status == ADIT_BAD_INPUT);
    EXPECT_EQ(adit_verify_batch(verifier, nullptr, 0, nullptr), ADIT_OK);
    EXPECT_FALSE(adit_is_prepared(nullptr, "cn/0", 0) || adit_is_prepared(verifier, nullptr, 0));
    EXPECT_EQ(adit_memory_used(nullptr), 0U);
    adit_verifier_destroy(nullptr);
}

TEST(Library, GivesTheTargetOfALargeDifficultyByEachFamilysRule) {
    const std::string two_to_128 = "0x1" + std::string(32, '0');
    EXPECT_EQ(to_hex(libadit::target_for("kawpow", two_to_128)), std::string(31, '0') + "1" + std::string(32, '0'));
    EXPECT_EQ(to_hex(libadit::target_for("cn/0", two_to_128)), std::string(32, '0') + std::string(32, 'f'));
    EXPECT_THROW(libadit::target_for("cn/0", "0"), libadit::Error);
}

TEST(LibrarySlow, RunsABatchOnOpencl) {
    EXPECT_THROW(libadit::Verifier({.backend = ADIT_OPENCL, .device = 99}), libadit::Error);
    const KnownShare known = KnownShare::of("cn/upx2");
    KnownShare wrong = known;
    wrong.claimed.hash[5] ^= 1;
    libadit::Share unclaimed = known.share();
    unclaimed.hash = {};
    const std::vector verdicts =
        libadit::Verifier({.backend = ADIT_OPENCL}).verify_batch(std::array{known.share(), wrong.share(), unclaimed});
    EXPECT_EQ(verdicts[0].status, ADIT_OK) << verdicts[0].reason.message;
    EXPECT_EQ(verdicts[1].status, ADIT_WRONG_HASH);
    EXPECT_TRUE(std::bit_cast<Digest>(verdicts[2].digest) == known.claimed);
}

}  // namespace
}  // namespace adit
