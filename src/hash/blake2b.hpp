#pragma once

#include "core/bytes.hpp"

/// BLAKE2b (RFC 7693) with no key and a digest of 32 bytes, which is not a cut BLAKE2b-512.
namespace adit::blake2b {

inline constexpr size_t rounds = 12;
inline constexpr size_t block_bytes = 128;

inline constexpr std::array<u64, 8> iv{0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
                                       0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

/// `iv` with the digest's length and the other parameters in its first word.
inline constexpr std::array<u64, 8> initial_state = xored(iv, {0x01010020});

Hash256 hash256(ByteView message);

}  // namespace adit::blake2b
