#pragma once

#include <compare>
#include <optional>

#include "algo/ethash/parameters.hpp"
#include "algo/table.hpp"

namespace adit::ethash {

inline constexpr u32 row_bytes = 64;  ///< A row of the light cache, and an item of the dataset.
inline constexpr u32 page_bytes = 128;

/// Heights and seed hashes come from the network, so they are bounded before anything is allocated. No sizes pass this
/// epoch's. Its dataset is 33 GiB; no chain has reached a third of it.
inline constexpr u32 max_epoch = 4095;

/// All that determines a light cache and its dataset: a TableKey as this family and ProgPoW read it.
struct Epoch {
    u32 number = 0;
    u32 seed_rounds = 0;
    u32 cache_rows = 0;
    u32 dataset_pages = 0;
    u32 parents = 0;
    Family maker = Family::ethash;  ///< Whose rules give the seed hash.

    u64 cache_bytes() const { return u64{cache_rows} * row_bytes; }
    u64 dataset_bytes() const { return u64{dataset_pages} * page_bytes; }
    u32 dataset_items() const { return 2 * dataset_pages; }

    static Epoch of(const TableKey& key) {
        return {static_cast<u32>(key.number),
                static_cast<u32>(key.seed),
                static_cast<u32>(key.cache_bytes / row_bytes),
                static_cast<u32>(key.bytes / page_bytes),
                static_cast<u32>(key.recipe),
                key.maker};
    }
    TableKey key() const { return {number, dataset_bytes(), cache_bytes(), maker, seed_rounds, parents}; }

    auto operator<=>(const Epoch&) const = default;
};

u64 epoch_number(const Parameters& parameters, u64 height);

/// The last epoch whose sizes are within those of max_epoch.
u64 last_supported_epoch(const Parameters& parameters);

/// Throws InputError past that.
Epoch epoch_at_height(const Parameters& parameters, u64 height);

/// Nothing if `seed` belongs to no epoch that the chain has and that is supported.
std::optional<Epoch> epoch_with_seed(const Parameters& parameters, const Hash256& seed);

Hash256 seed_hash(const Epoch& epoch);

}  // namespace adit::ethash
