#pragma once

#include "algo/digest.hpp"
#include "algo/ethash/light_cache.hpp"
#include "algo/progpow/program.hpp"
#include "hash/keccak.hpp"

namespace adit::progpow {

using Table = std::array<u32, table_words>;

/// What the opening leaves. Its first two words fill the registers, and the closing takes it up again.
using Start = std::array<u32, 8>;

/// Rounds down, so the last page of a dataset may never be read.
inline u32 entry_count(const ethash::Epoch& epoch) {
    return epoch.dataset_pages / 2;
}

/// The two Keccak states, before their permutation.
keccak::State800 opening_state(const Frame& frame, const Hash256& header, u64 nonce);
keccak::State800 closing_state(const Frame& frame, const Hash256& header, const Start& start, const Hash256& mix_hash);

/// `opened` is the opening state after its permutation.
Start start_of(const Frame& frame, const keccak::State800& opened);

/// The whole frame: the hash that a mix gives.
Hash256 hash_from_mix(const Frame& frame, const Hash256& header, u64 nonce, const Hash256& mix_hash);

/// Joins the hashes of the lanes' registers to the mix hash.
Hash256 fold(const std::array<u32, lanes>& lane_hashes);

/// The start of the dataset, from the light cache.
Table compute_table(const ethash::LightCache& cache, const ethash::Epoch& epoch);

/// The plain reference. It computes the table and the items that the hash reads from the light cache.
Digest hash(const Parameters& parameters, const ethash::LightCache& cache, const ethash::Epoch& epoch, u64 period,
            const Hash256& header, u64 nonce);

}  // namespace adit::progpow
