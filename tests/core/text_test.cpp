#include "core/text.hpp"

#include <algorithm>

#include "support/property.hpp"

namespace adit {
namespace {

TEST(Printable, LeavesOnlyPrintableAscii) {
    EXPECT_EQ(printable("a\x1b[2J\n\xff"), "a\\x1b[2J\\x0a\\xff");
    EXPECT_PROPERTY([](const std::string& text) {
        RC_ASSERT(std::ranges::all_of(printable(text), [](char letter) { return letter >= ' ' && letter <= '~'; }));
    });
}

TEST(Printable, MarksWhereItCuts) {
    EXPECT_EQ(printable("abcd", 4), "abcd");
    EXPECT_EQ(printable("abcde", 4), "abcd...");
}

TEST(Closest, FindsAMistypingAndNothingElse) {
    const std::array<std::string_view, 3> words{"ethash", "etchash", "kawpow"};
    EXPECT_EQ(closest("KawPaw", words), "kawpow");
    EXPECT_EQ(closest("etchas", words), "etchash");
    EXPECT_EQ(closest("kwapo", words), "");
    EXPECT_EQ(closest("bnech", std::array<std::string_view, 1>{"bench"}), "bench");
    EXPECT_EQ(closest("scrypt", words), "");
    EXPECT_EQ(closest("", words), "");
}

TEST(Format, ChoosesTheUnit) {
    EXPECT_EQ(format_size(128_KiB), "128 KiB");
    EXPECT_EQ(format_size(2_MiB), "2 MiB");
    EXPECT_EQ(format_size(4'423'816'314), "4.12 GiB");
    EXPECT_EQ(format_rate(45), "45 H/s");
    EXPECT_EQ(format_rate(495.2e6), "495.2 MH/s");
    EXPECT_EQ(format_rate(999'999), "1 MH/s");
    EXPECT_EQ(format_count(0x1p32), "4.295 G");
}

TEST(Text, AShortIdKeepsTheEndsAtWhichIdsDiffer) {
    EXPECT_EQ(short_id("7a01"), "7a01");
    EXPECT_EQ(short_id(std::string(60, '0') + "1a2b"), "...00001a2b");
    EXPECT_EQ(short_id("12345678" + std::string(48, '0') + "9abcdef0"), "12345678...9abcdef0");
}

}  // namespace
}  // namespace adit
