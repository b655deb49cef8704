#pragma once

#include "hash/aes.hpp"

/// Groestl-256 as in the final round of the SHA-3 contest.
namespace adit::groestl {

/// Eight columns, each with its first row in the low byte.
using State = std::array<u64, 8>;

inline constexpr size_t rounds = 10;

/// How far each row moves to the left in the permutations P and Q.
inline constexpr std::array<u8, 8> p_shifts{0, 1, 2, 3, 4, 5, 6, 7};
inline constexpr std::array<u8, 8> q_shifts{1, 3, 5, 7, 0, 2, 4, 6};

/// The first row of the circulant matrix that mixes a column.
inline constexpr std::array<u8, 8> mix_row{2, 2, 3, 4, 5, 3, 5, 7};

/// What a byte of the first row adds to its column: the S-box and the mixing at once. Row r adds it turned left by 8r.
inline constexpr std::array<u64, 256> t_table = [] {
    std::array<u64, 256> table{};
    for (size_t x = 0; x < table.size(); ++x)
        for (size_t row = 0; row < 8; ++row)
            table[x] |= u64{aes::multiply(aes::sbox[x], mix_row[(8 - row) % 8])} << (8 * row);
    return table;
}();

/// The digest's size in bits, big-endian, in the last bytes.
inline constexpr State initial_state{0, 0, 0, 0, 0, 0, 0, u64{1} << 48};

Hash256 hash256(ByteView message);

}  // namespace adit::groestl
