#pragma once

#include "core/bytes.hpp"

/// Skein-512-256, version 1.3.
namespace adit::skein {

using State = std::array<u64, 8>;

inline constexpr size_t rounds = 72;

/// The state after the configuration block.
inline constexpr State initial_state{0xccd044a12fdb3e13, 0xe83590301a79a9eb, 0x55aea0614f816e6f, 0x2a2767a4ae9b94db,
                                     0xec06025e74dd7683, 0xe7a436cdc4746251, 0xc36fbaf9393ad185, 0x3eedba1833edfc13};

/// The ninth key word is this XORed with the other eight.
inline constexpr u64 key_parity = 0x1bd11bdaa9fc1a22;

/// The rotations of a round's four pairs, by its number modulo 8.
inline constexpr std::array<std::array<u8, 4>, 8> turns{{
    {46, 36, 19, 37},
    {33, 27, 14, 42},
    {17, 49, 36, 39},
    {44, 9, 54, 56},
    {39, 30, 34, 24},
    {13, 50, 10, 17},
    {25, 29, 39, 43},
    {8, 35, 56, 22},
}};

/// Where each word comes from after a round.
inline constexpr std::array<u8, 8> word_order{2, 1, 4, 7, 6, 5, 0, 3};

/// Parts of the second tweak word.
inline constexpr u64 message_type = u64{48} << 56;
inline constexpr u64 output_type = u64{63} << 56;
inline constexpr u64 first_block = u64{1} << 62;
inline constexpr u64 last_block = u64{1} << 63;

Hash256 hash256(ByteView message);

}  // namespace adit::skein
