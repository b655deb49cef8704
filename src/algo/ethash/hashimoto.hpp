#pragma once

#include "algo/digest.hpp"
#include "algo/ethash/light_cache.hpp"

namespace adit::ethash {

inline constexpr u32 accesses = 64;  ///< Pages that one hash reads.

/// The plain reference. It computes the 128 items that the hash reads from the light cache, in a few milliseconds.
Digest hash(const LightCache& cache, const Epoch& epoch, const Hash256& header, u64 nonce);

}  // namespace adit::ethash
