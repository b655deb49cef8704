#include "core/bytes.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit {
namespace {

constexpr u8 no_digit = 16;

/// A table, since pools give every share as hex.
constexpr std::array<u8, 256> digit_values = [] {
    std::array<u8, 256> values{};
    values.fill(no_digit);
    for (u8 value = 0; value < no_digit; ++value)
        values["0123456789abcdef"[value]] = values["0123456789ABCDEF"[value]] = value;
    return values;
}();

u8 value_of(char digit) {
    return digit_values[static_cast<u8>(digit)];
}

}  // namespace

std::string to_hex(ByteView bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    text.reserve(2 * bytes.size());
    for (const u8 byte : bytes) text.append({digits[byte >> 4], digits[byte & 15]});
    return text;
}

bool has_hex_prefix(std::string_view text) {
    return text.starts_with("0x") || text.starts_with("0X");
}

std::string_view hex_digits(std::string_view text, std::string_view what) {
    const std::string_view digits = has_hex_prefix(text) ? text.substr(2) : text;
    if (std::ranges::find(digits, no_digit, value_of) != digits.end())
        throw InputError("{} is not hexadecimal: {}", what, quote(text));
    return digits;
}

Bytes parse_hex(std::string_view text, std::string_view what) {
    const std::string_view digits = hex_digits(text, what);
    if (digits.size() % 2 != 0) throw InputError("{} has an odd number of hex digits ({})", what, digits.size());
    Bytes bytes(digits.size() / 2);
    for (size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = static_cast<u8>(value_of(digits[2 * i]) << 4 | value_of(digits[2 * i + 1]));
    return bytes;
}

Hash256 parse_hash(std::string_view text, std::string_view what) {
    const std::string_view digits = hex_digits(text, what);
    if (digits.size() != 64) throw InputError("{} must have 64 hex digits, not {}", what, digits.size());
    return load<Hash256>(parse_hex(digits, what).data());
}

u64 parse_hex_number(std::string_view text, std::string_view what) {
    const std::string_view digits = hex_digits(text, what);
    if (digits.empty() || digits.size() > 16)
        throw InputError("{} must have 1 to 16 hex digits, not {}", what, digits.size());
    u64 number = 0;
    for (const char digit : digits) number = number << 4 | value_of(digit);
    return number;
}

}  // namespace adit
