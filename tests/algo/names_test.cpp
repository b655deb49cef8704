#include "algo/names.hpp"

#include <set>

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "support/known_answers.hpp"
#include "support/property.hpp"

namespace adit {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string refusal_of(std::string_view name) {
    return test::message_of<InputError>([&] { AlgorithmChoice::parse(name); });
}

TEST(Names, EachNameAndAliasMeansOneAlgorithm) {
    std::set<std::string_view> seen;
    for (const Algorithm& algorithm : algorithms()) {
        std::vector<std::string_view> names = aliases_of(algorithm);
        EXPECT_TRUE(algorithm.has_table() || !names.empty()) << algorithm.name;
        names.push_back(algorithm.name);
        for (const std::string_view name : names) {
            EXPECT_TRUE(seen.insert(name).second) << name;
            EXPECT_EQ(&find_algorithm(name), &algorithm) << name;
            EXPECT_EQ(pool_algorithm(name).fixed(), &algorithm) << name;
            EXPECT_EQ(AlgorithmChoice::parse(name).name(), algorithm.name);
        }
    }
}

TEST(Names, TellsApartThoseThatLookAlike) {
    EXPECT_EQ(find_algorithm("cn/ultra").name, "cn-pico/tlo");
    EXPECT_EQ(find_algorithm("cn-ultralite").name, "cn-pico");
    EXPECT_EQ(find_algorithm("CryptoNight_V7").name, "cn/1");
    EXPECT_EQ(find_algorithm("cryptonight_v8").name, "cn/2");
    EXPECT_EQ(find_algorithm("cryptonight_lite").name, "cn-lite/0");
    EXPECT_EQ(find_algorithm("cryptolight").name, "cn-lite/1");
}

TEST(Names, TheBlockVersionSettlesACoin) {
    const AlgorithmChoice monero = AlgorithmChoice::parse("Monero");
    EXPECT_EQ(monero.name(), "monero");
    EXPECT_EQ(monero.family(), Family::cryptonight);
    EXPECT_EQ(monero.fixed(), nullptr);
    EXPECT_EQ(monero.candidates().size(), 4U);
    const std::map<u8, std::string_view> expected{{1, "cn/0"}, {6, "cn/0"},  {7, "cn/1"}, {8, "cn/2"},
                                                  {9, "cn/2"}, {10, "cn/r"}, {11, "cn/r"}};
    for (const auto& [version, name] : expected) EXPECT_EQ(monero.for_block_version(version).name, name);
    EXPECT_EQ(AlgorithmChoice::parse("graft").for_block_version(8).name, "cn/1");
    EXPECT_EQ(AlgorithmChoice::parse("graft").for_block_version(12).name, "cn/rwz");
    EXPECT_EQ(AlgorithmChoice::parse("stellite").for_block_version(4).name, "cn/xtl");
    EXPECT_EQ(AlgorithmChoice::parse("cn/2").for_block_version(255).name, "cn/2");
}

TEST(Names, AVersionThatSettlesNothingIsRefused) {
    EXPECT_THAT(test::message_of<InputError>([] { AlgorithmChoice::parse("monero").for_block_version(12); }),
                HasSubstr("RandomX"));
    EXPECT_THAT(test::message_of<InputError>([] { AlgorithmChoice::parse("stellite").for_block_version(200); }),
                AllOf(HasSubstr("version 200"), HasSubstr("cn/xtl")));
}

TEST(Names, AmbiguousOnesAreRefusedWithTheChoices) {
    EXPECT_THAT(refusal_of("cryptonight-lite"), HasSubstr("cn-lite/0 or cn-lite/1"));
    EXPECT_THAT(refusal_of("haven"), HasSubstr("cn-heavy/0 or cn-heavy/xhv"));
    EXPECT_THAT(test::message_of<InputError>([] { find_algorithm("cryptonight"); }),
                HasSubstr("cn/0, cn/1, cn/2 or cn/r"));
}

TEST(Names, UnsupportedAndMistypedOnesGetAdvice) {
    for (const char* name : {"rx/0", "rx/wow", "RandomX"})
        EXPECT_THAT(refusal_of(name), AllOf(HasSubstr("is RandomX"), HasSubstr("XMRig")));
    EXPECT_THAT(refusal_of("cn/wow"), HasSubstr("does not support"));
    EXPECT_THAT(refusal_of("kawpaw"), HasSubstr("did you mean kawpow?"));
    EXPECT_THAT(refusal_of("cryptonigth_gpu"), HasSubstr("did you mean cryptonight_gpu?"));
    EXPECT_THAT(refusal_of("scrypt"), HasSubstr("adit algorithms"));
    EXPECT_THAT(refusal_of(""), HasSubstr("unknown algorithm ''"));
}

TEST(Names, NoRefusalRepeatsControlCharacters) {
    EXPECT_PROPERTY([](const std::string& text) {
        RC_ASSERT(refusal_of(text + "\x1b\n").find_first_of("\x1b\n") == std::string::npos);
    });
}

TEST(Names, APoolsBareFamilyNameTakesItsVariantMember) {
    EXPECT_EQ(pool_algorithm("cn").name(), "cn/0");
    EXPECT_EQ(pool_algorithm("cryptonight", "1").name(), "cn/1");
    EXPECT_EQ(pool_algorithm("cn", "4").name(), "cn/r");
    EXPECT_EQ(pool_algorithm("cn", "msr").name(), "cn/fast");
    EXPECT_EQ(pool_algorithm("cn", "-1").for_block_version(7).name, "cn/1");
    EXPECT_EQ(pool_algorithm("cn-lite").name(), "cn-lite/0");
    EXPECT_EQ(pool_algorithm("cryptonight-lite", "1").name(), "cn-lite/1");
    EXPECT_EQ(pool_algorithm("cn-heavy", "xhv").name(), "cn-heavy/xhv");
    EXPECT_EQ(pool_algorithm("cn-heavy", "-1").name(), "cn-heavy/0");
    EXPECT_EQ(pool_algorithm("cn/2", "1").name(), "cn/2");
    EXPECT_THROW(pool_algorithm("cn", "9"), InputError);
    EXPECT_THROW(pool_algorithm("rx/0"), InputError);
}

}  // namespace
}  // namespace adit
