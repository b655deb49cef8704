#include "core/bytes.hpp"

#include <algorithm>
#include <charconv>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit {
namespace {

template <class T>
T from_checked_digits(std::string_view digits) {
    T value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
    return value;
}

}  // namespace

std::string to_hex(ByteView bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    text.reserve(2 * bytes.size());
    for (const u8 byte : bytes) text.append({digits[byte >> 4], digits[byte & 15]});
    return text;
}

std::string_view hex_digits(std::string_view text, std::string_view what) {
    const std::string_view digits = text.starts_with("0x") || text.starts_with("0X") ? text.substr(2) : text;
    if (digits.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos)
        throw InputError("{} is not hexadecimal: {}", what, quote(text));
    return digits;
}

Bytes parse_hex(std::string_view text, std::string_view what) {
    const std::string_view digits = hex_digits(text, what);
    if (digits.size() % 2 != 0) throw InputError("{} has an odd number of hex digits ({})", what, digits.size());
    Bytes bytes(digits.size() / 2);
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = from_checked_digits<u8>(digits.substr(2 * i, 2));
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
    return from_checked_digits<u64>(digits);
}

}  // namespace adit
