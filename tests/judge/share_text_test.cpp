#include "judge/share_text.hpp"

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "search/samples.hpp"
#include "support/property.hpp"

namespace adit::judge {
namespace {

Submission under(const TermsText& terms, std::string_view algorithm = "kawpow") {
    return submission_under(terms, {sample_work(find_algorithm(algorithm), 0)}, {});
}

Target padded(std::string leading_digits) {
    leading_digits.resize(64, '0');
    return Target(parse_hash(leading_digits, "target"));
}

TEST(ShareText, EachUnitHasItsTargetAndFractionsAreExact) {
    EXPECT_EQ(under({"1", "stratum"}).target, padded("00000000ffff"));
    EXPECT_EQ(under({"0.1", "stratum"}).target, padded("00000009fff6"));
    EXPECT_EQ(under({"1.0", "KawPow"}).target, padded("00000000ff"));
    EXPECT_EQ(under({"5e-8", "kaspa"}).target, padded("01312d"));
    EXPECT_EQ(under({"0.016E+2", "hashes"}).target, padded("a"));
    EXPECT_EQ(under({"0x10", "hashes"}).target, padded("1"));
    EXPECT_EQ(under({"1e-100", "stratum"}).target, Target());
    EXPECT_EQ(under({"1", "kaspa"}).hashes_per_unit, 0x1p32);
    EXPECT_EQ(under({"2.5", "hashes"}).hashes_per_unit, 1);
}

TEST(ShareText, ANumberGivesOneTargetHoweverItIsSpelled) {
    EXPECT_PROPERTY([](u64 bits, u8 shift) {
        const u64 difficulty = std::max<u64>(bits >> shift % 64, 1);
        for (const char* name : {"ethash", "cn/0", "autolykos2"})
            for (const char* form : {"{}", "{}.000", "{}00e-2", "0{}"})
                RC_ASSERT(under({fmt::format(fmt::runtime(form), difficulty), "hashes"}, name).target ==
                          find_algorithm(name).target_for(difficulty));
        const u64 sixteenths = difficulty % 1'000'000 + 1;
        const double exact = static_cast<double>(sixteenths) / 16;
        RC_ASSERT(under({fmt::format("{}", exact), "stratum"}).target == Target::from_stratum_difficulty(exact));
        RC_ASSERT(under({fmt::format("{:.12e}", exact), "kaspa"}).target == Target::from_kaspa_difficulty(exact));
    });
}

TEST(ShareText, AShortTargetIsCryptoNotes) {
    for (const char* target : {"711b0d00", "96218e75711b0d00"})
        EXPECT_EQ(to_hex(under({.target = target}, "cn/0").target.boundary()),
                  "000d1b71758e2195" + std::string(48, 'f'));
}

TEST(ShareText, ABlocksTargetComesInThreeFormsAndEasesAHarderShare) {
    const Target block = padded("0000000001");
    for (TermsText terms :
         {TermsText{.block_difficulty = "1099511627776"}, TermsText{.block_bits = "1c010000"},
          TermsText{.block_target = "0x0000000001000000000000000000000000000000000000000000000000000000"}}) {
        terms.unit = "kaspa";
        terms.difficulty = "1";
        EXPECT_EQ(under(terms).block_target, block);
        EXPECT_EQ(under(terms).target, padded("00000001"));
        terms.difficulty = "1000";
        EXPECT_EQ(under(terms).target, block);
    }
    EXPECT_EQ(under({.difficulty = "1", .block_bits = "1d00ffff"}).block_target, padded("00000000ffff"));
    EXPECT_EQ(under({.difficulty = "1", .block_bits = "02123456"}).block_target, Target::from_hex("1234"));
}

TEST(ShareText, BadTermsAreNamed) {
    const std::vector<std::pair<TermsText, std::string>> cases{
        {{}, "either a difficulty or a target"},
        {{"0.5"}, "unless its unit is named"},
        {{"5e-8"}, "whole number"},
        {{"1", "bitcoin"}, "unit must be"},
        {{"0.0", "stratum"}, "above zero"},
        {{"-1", "stratum"}, "above zero"},
        {{"0,5", "stratum"}, "above zero"},
        {{"1.2.3", "stratum"}, "above zero"},
        {{"NaN", "stratum"}, "above zero"},
        {{"1e", "stratum"}, "above zero"},
        {{"1e-2147483648", "stratum"}, "past the limit"},
        {{"1e80", "stratum"}, "too large"},
        {{.target = "711b0d00"}, "64 hex digits, not 8"},
        {{.difficulty = "1", .block_difficulty = "1.5"}, "of the block"},
        {{.difficulty = "1", .block_difficulty = "1", .block_bits = "1d00ffff"}, "only one"},
        {{.difficulty = "1", .block_bits = "ffff"}, "8 hex digits"},
        {{.difficulty = "1", .block_bits = "1d80ffff"}, "negative"},
        {{.difficulty = "1", .block_bits = "ff00ffff"}, "past 256 bits"},
    };
    for (const auto& bad : cases)
        EXPECT_THAT([&] { under(bad.first); }, testing::ThrowsMessage<InputError>(testing::HasSubstr(bad.second)));
}

TEST(ShareText, ANonceGoesWhereItsMinersPutIt) {
    const Algorithm& cryptonight = find_algorithm("cn/0");
    const std::string zeros(160, '0');
    EXPECT_EQ(to_hex(parse_attempt(cryptonight, zeros, "48000001", {}).work.input),
              std::string(zeros).replace(78, 8, "48000001"));
    EXPECT_EQ(parse_attempt(find_algorithm("karlsenhashv2"), zeros, "0x002a0000000000e7", {}).nonce,
              0x002a0000000000e7U);
    EXPECT_THROW(parse_attempt(cryptonight, zeros.substr(0, 84), "48000001", {}), InputError);
    EXPECT_THROW(parse_attempt(cryptonight, zeros, "48", {}), InputError);
    EXPECT_THROW(parse_attempt(find_algorithm("ethash"), zeros.substr(0, 64), {}, 0), InputError);
}

}  // namespace
}  // namespace adit::judge
