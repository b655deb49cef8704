#include "core/bytes.hpp"

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "support/known_answers.hpp"
#include "support/property.hpp"

namespace adit {
namespace {

using test::message_of;
using testing::HasSubstr;

TEST(Hex, RoundTrips) {
    EXPECT_PROPERTY([](const Bytes& bytes) { RC_ASSERT(parse_hex(to_hex(bytes), "it") == bytes); });
}

TEST(Hex, TakesEitherCaseAndAPrefix) {
    for (const char* text : {"00abff", "00ABFF", "0x00aBfF", "0X00abff"})
        EXPECT_EQ(parse_hex(text, "it"), (Bytes{0x00, 0xab, 0xff}));
    EXPECT_EQ(parse_hex_number("0xFFFFFFFFFFFFFFFE", "it"), ~u64{1});
    EXPECT_EQ(parse_hex_number("abc", "it"), 0xabcU);
}

TEST(Hex, NamesWhatIsWrong) {
    EXPECT_THAT(message_of<InputError>([] { parse_hex("abc", "the blob"); }), HasSubstr("the blob has an odd number"));
    EXPECT_THAT(message_of<InputError>([] { parse_hex("-1", "the blob"); }), HasSubstr("not hexadecimal: '-1'"));
    EXPECT_THAT(message_of<InputError>([] { parse_hash("00", "the seed"); }), HasSubstr("64 hex digits, not 2"));
    EXPECT_THROW(parse_hex_number("0x", "it"), InputError);
    EXPECT_THROW(parse_hex_number("10000000000000000", "it"), InputError);
}

TEST(Arithmetic, DividesUpWithoutOverflow) {
    EXPECT_EQ(divide_up(0, 7), 0U);
    EXPECT_EQ(divide_up(14, 7), 2U);
    EXPECT_EQ(divide_up(~u64{0}, 2), u64{1} << 63);
}

}  // namespace
}  // namespace adit
