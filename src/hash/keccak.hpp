#pragma once

#include "core/bytes.hpp"

/// Keccak as submitted to the SHA-3 contest. Its padding begins with 0x01, so its digests are not SHA-3's.
namespace adit::keccak {

using State = std::array<u64, 25>;
using State800 = std::array<u32, 25>;
using Hash512 = std::array<u8, 64>;

inline constexpr std::array<u64, 24> round_constants{
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000, 0x000000000000808b,
    0x0000000080000001, 0x8000000080008081, 0x8000000000008009, 0x000000000000008a, 0x0000000000000088,
    0x0000000080008009, 0x000000008000000a, 0x000000008000808b, 0x800000000000008b, 0x8000000000008089,
    0x8000000000008003, 0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008};

inline constexpr std::array<int, 25> rotations{0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                               25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

/// Keccak-f[1600].
void permute(State& state);

/// Keccak-f[800].
void permute(State800& state);

/// The whole state after absorbing `message` at Keccak-256's rate: the first step of CryptoNight.
State absorb(ByteView message);

Hash256 hash256(ByteView message);
Hash512 hash512(ByteView message);

/// hash512() of a hash. A light cache is millions of these in a chain, so it spares them the padding of a message.
Hash512 rehash512(const Hash512& hash);

}  // namespace adit::keccak
