#pragma once

#include "core/bytes.hpp"

/// The pieces of AES that CryptoNight and Groestl use, with no need of AES instructions.
namespace adit::aes {

/// Four columns, each with its first row in the low byte.
using Block = std::array<u32, 4>;
using RoundKeys = std::array<Block, 10>;

/// The product in AES's field, GF(2^8) modulo x^8 + x^4 + x^3 + x + 1.
constexpr u8 multiply(u8 a, u8 b) {
    u32 product = 0;
    for (u32 term = a; b != 0; b >>= 1, term = (term << 1) ^ (term & 0x80 ? 0x11b : 0))
        if (b & 1) product ^= term;
    return static_cast<u8>(product);
}

inline constexpr std::array<u8, 256> sbox = [] {
    std::array<u8, 256> box{0x63};
    // 3 generates the field's units and 0xf6 is its inverse, so `v` is always the inverse of `x`.
    for (u8 i = 0, x = 1, v = 1; i < 255; ++i, x = multiply(x, 3), v = multiply(v, 0xf6))
        box[x] = static_cast<u8>(v ^ std::rotl(v, 1) ^ std::rotl(v, 2) ^ std::rotl(v, 3) ^ std::rotl(v, 4) ^ 0x63);
    return box;
}();

/// What a byte of the first row adds to its column: SubBytes and MixColumns at once. Row r adds it turned left by 8r.
inline constexpr std::array<u32, 256> t_table = [] {
    std::array<u32, 256> table{};
    for (size_t x = 0; x < table.size(); ++x) {
        const u8 s = sbox[x];
        table[x] = std::bit_cast<u32>(std::array{multiply(s, 2), s, s, multiply(s, 3)});
    }
    return table;
}();

/// Column `i` of a round, before its key.
constexpr u32 column(const Block& x, size_t i) {
    return t_table[x[i] & 0xff] ^ std::rotl(t_table[(x[(i + 1) % 4] >> 8) & 0xff], 8) ^
           std::rotl(t_table[(x[(i + 2) % 4] >> 16) & 0xff], 16) ^ std::rotl(t_table[x[(i + 3) % 4] >> 24], 24);
}

/// What x86's AESENC does.
constexpr Block round(const Block& x, const Block& key) {
    return {column(x, 0) ^ key[0], column(x, 1) ^ key[1], column(x, 2) ^ key[2], column(x, 3) ^ key[3]};
}

/// The first ten round keys of AES-256.
RoundKeys expand(const std::array<u8, 32>& key);

}  // namespace adit::aes
