// FishHash, Autolykos and Octopus: the reference and the verifier against known answers, and against each other.
#include <cfenv>

#include "cpu/blake2b_batch.hpp"
#include "cpu/paths.hpp"
#include "cpu/verifier.hpp"
#include "hash/blake2b.hpp"
#include "support/known_answers.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace adit::cpu {
namespace {

class Relatives : public testing::Test {
protected:
    void expect_vectors(bool early) {
        const auto wanted = [&](const Work& work) { return test::is_early(work.table) == early; };
        test::expect_known_answers(reference, "relatives.jsonl", wanted);
        Verifier verifier(caches);
        test::expect_known_answers(verifier, "relatives.jsonl", wanted);
    }

    CacheStore caches;
    ReferenceHasher reference{caches};
};

TEST_F(Relatives, VectorsOfEarlyEpochs) {
    expect_vectors(true);
}

TEST_F(Relatives, SlowVectorsOfLaterEpochs) {
    expect_vectors(false);
}

TEST_F(Relatives, AnyInputOnAnyPathInAnyRoundingModeGivesTheReferencesHash) {
    const std::vector<Features> paths = test::feature_sets();
    EXPECT_PROPERTY([&](const std::array<u8, 180>& bytes, u64 nonce, u32 height) {
        const std::string name = *rc::gen::element<std::string>("fishhash", "karlsenhashv2", "autolykos2", "octopus");
        const Algorithm small = test::small_variant(find_algorithm(name));
        const Work work = Work::from_input(small, ByteView(bytes).first(small.facts().input_bytes), height / 2);
        // The nonces may straddle the edge of a group, and wrap.
        std::vector<Slot> slots{{&work, nonce}, {&work, nonce + 31}, {&work, ~nonce}};
        slots.resize(*rc::gen::element(1, 2, 3));
        Verifier verifier(caches, paths.at(bytes[0] % paths.size()));
        std::fesetround(*rc::gen::element(FE_TONEAREST, FE_UPWARD, FE_DOWNWARD));
        verifier.hash_in_step(slots, {});
        std::fesetround(FE_TONEAREST);
        for (const Slot& slot : slots) RC_ASSERT(slot.digest.hash == reference.hash(work, slot.nonce, {}).hash);
    });
}

TEST(Blake2bBatch, GivesEachMessageItsOwnDigest) {
    EXPECT_PROPERTY([](const std::vector<std::array<u64, 3>>& heads, const std::vector<u64>& tail) {
        std::vector<u64> words;
        std::vector<Hash256> expected;
        for (const auto& head : heads) {
            words.insert(words.end(), head.begin(), head.end());
            std::vector<u64> message(head.begin(), head.end());
            message.insert(message.end(), tail.begin(), tail.end());
            expected.push_back(blake2b::hash256(bytes_of(message)));
        }
        for (const Features& features : test::feature_sets()) {
            std::vector<Hash256> digests(heads.size());
            blake2b_all({words, 3, tail, 8 * (3 + tail.size())}, digests.data(), features);
            RC_ASSERT(digests == expected);
        }
    });
}

}  // namespace
}  // namespace adit::cpu
