#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace adit {

static_assert(std::endian::native == std::endian::little, "words are copied to and from bytes as they lie in memory");

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

using Bytes = std::vector<u8>;
using ByteView = std::span<const u8>;
using Hash256 = std::array<u8, 32>;

constexpr u64 operator""_KiB(unsigned long long n) {
    return n << 10;
}
constexpr u64 operator""_MiB(unsigned long long n) {
    return n << 20;
}
constexpr u64 operator""_GiB(unsigned long long n) {
    return n << 30;
}

constexpr u64 divide_up(u64 n, u64 divisor) {
    return n / divisor + (n % divisor != 0 ? 1 : 0);
}

/// The upper 64 bits of the product.
constexpr u64 multiply_high(u64 a, u64 b) {
    return static_cast<u64>((__uint128_t{a} * b) >> 64);
}

template <class T, size_t Size>
constexpr std::array<T, Size> xored(std::array<T, Size> a, const std::array<T, Size>& b) {
    for (size_t i = 0; i < Size; ++i) a[i] ^= b[i];
    return a;
}

/// Reads a little-endian value at any alignment.
template <class T>
T load(const u8* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// Writes a little-endian value at any alignment.
template <class T>
void store(u8* bytes, const T& value) {
    std::memcpy(bytes, &value, sizeof value);
}

/// The memory of an array, vector or string, as bytes.
template <class Range>
ByteView bytes_of(const Range& range) {
    return {reinterpret_cast<const u8*>(std::data(range)), std::size(range) * sizeof(*std::data(range))};
}

/// Lower case, in memory order, with no prefix.
std::string to_hex(ByteView bytes);

bool has_hex_prefix(std::string_view text);

/// The digits of `text` without their optional 0x.
///
/// This and the parsers below take either case, and throw an InputError that calls the value `what`.
std::string_view hex_digits(std::string_view text, std::string_view what);

Bytes parse_hex(std::string_view text, std::string_view what);

/// Exactly 64 digits.
Hash256 parse_hash(std::string_view text, std::string_view what);

/// A number of 1 to 16 digits, most significant first.
u64 parse_hex_number(std::string_view text, std::string_view what);

}  // namespace adit
