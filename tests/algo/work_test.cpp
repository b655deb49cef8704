#include "algo/work.hpp"

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "support/known_answers.hpp"
#include "support/property.hpp"

namespace adit {
namespace {

using testing::HasSubstr;

std::string header_refusal(std::string_view algorithm, std::optional<u64> height, const std::optional<Hash256>& seed) {
    return test::message_of<InputError>([&] { Work::from_header(find_algorithm(algorithm), {}, height, seed); });
}

std::string blob_refusal(std::string_view algorithm, size_t bytes, std::optional<u32> nonce_offset = std::nullopt) {
    return test::message_of<InputError>(
        [&] { Work::from_blob(find_algorithm(algorithm), Bytes(bytes), std::nullopt, nonce_offset); });
}

Hash256 seed_at(std::string_view algorithm, u64 height) {
    return ethash::seed_hash(ethash::Epoch::of(find_algorithm(algorithm).table_at(height)));
}

TEST(Work, EveryRowHasAKnownAnswer) {
    for (const Algorithm& algorithm : algorithms()) {
        const auto [attempt, digest] = known_answer(algorithm);
        EXPECT_EQ(attempt.work.algorithm, &algorithm);
        EXPECT_NE(digest.hash, Hash256{}) << algorithm.name;
    }
}

TEST(Work, AHeightAndItsSeedHashSelectTheSameEpoch) {
    EXPECT_PROPERTY([] {
        const std::string name = *rc::gen::element<std::string>("ethash", "etchash", "kawpow");
        const u64 height = *rc::gen::resize(100, rc::gen::inRange<u64>(0, 30'000'000));
        const Algorithm& algorithm = find_algorithm(name);
        RC_ASSERT(algorithm.table_with_seed(seed_at(name, height)) == std::optional(algorithm.table_at(height)));
    });
}

TEST(Work, RefusesAHeaderWithoutItsEpochOrProgram) {
    EXPECT_THAT(header_refusal("kawpow", std::nullopt, Hash256{}), HasSubstr("height is missing"));
    EXPECT_THAT(header_refusal("ethash", std::nullopt, std::nullopt), HasSubstr("a height or a seed hash"));
    EXPECT_THAT(header_refusal("ethash", std::nullopt, Hash256{1}), HasSubstr("belongs to no ethash epoch"));
    EXPECT_THAT(header_refusal("ethash", ~u64{0}, std::nullopt), HasSubstr("past the limit"));
    EXPECT_THAT(header_refusal("cn/0", 0, std::nullopt), HasSubstr("hashes a blob"));
}

TEST(Work, NamesTheLikelyCauseOfAContradictingSeedHash) {
    EXPECT_THAT(header_refusal("kawpow", 90'000, seed_at("ethash", 90'000)), HasSubstr("they would fit ethash"));
    EXPECT_THAT(header_refusal("kawpow", 90'000, Hash256{}), HasSubstr("another coin"));
}

TEST(Work, RefusesABlobThatHasNoHash) {
    EXPECT_THAT(blob_refusal("cn/1", 42), HasSubstr("cn/1 needs an input of at least 43 bytes, not 42"));
    EXPECT_THAT(blob_refusal("cn/0", 42, 39), HasSubstr("too few for its nonce"));
    EXPECT_THAT(blob_refusal("cn/0", 76, 0xffff'fffe), HasSubstr("too few for its nonce"));
    EXPECT_THAT(blob_refusal("cn/r", 76), HasSubstr("height is missing"));
    EXPECT_THAT(blob_refusal("cn/0", cryptonight::max_input_bytes + 1), HasSubstr("past the limit"));
    EXPECT_THAT(blob_refusal("ethash", 32), HasSubstr("hashes a header"));
}

TEST(Work, PutsTheNonceInItsPlace) {
    const Work work = Work::from_blob(find_algorithm("cn/0"), Bytes(6, 0xee), std::nullopt, 1);
    EXPECT_EQ(to_hex(work.blob_with(0x0102030405)), "ee05040302ee");
}

TEST(Work, EthashAndKawpowNeverShareADataset) {
    EXPECT_FALSE(test::small_work("ethash").shares_memory_with(test::small_work("kawpow")));
    EXPECT_TRUE(test::small_work("kawpow", 1, 0).shares_memory_with(test::small_work("kawpow", 2, 7'499)));
}

}  // namespace
}  // namespace adit
