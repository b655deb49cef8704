#pragma once

#include "algo/digest.hpp"
#include "algo/ethash/light_cache.hpp"

namespace adit::ethash {

inline constexpr u32 accesses = 64;  ///< Pages that one hash reads.

/// What Keccak-512 turns into the start of the mix.
std::array<u8, 40> opening_message(const Hash256& header, u64 nonce);

/// Shortens the mix after its last access to the mix hash.
Hash256 fold(const std::array<u32, 32>& mix);

/// What Keccak-256 turns into the hash.
std::array<u8, 96> closing_message(const Item& start, const Hash256& mix_hash);

/// The plain reference. It computes the 128 items that the hash reads from the light cache, in a few milliseconds.
Digest hash(const LightCache& cache, const Epoch& epoch, const Hash256& header, u64 nonce);

}  // namespace adit::ethash
