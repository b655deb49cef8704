#pragma once

#include <stop_token>

#include "algo/cache_store.hpp"
#include "algo/ethash/epoch.hpp"
#include "core/memory.hpp"

namespace adit::ethash {

/// A row of the light cache or an item of the dataset.
using Item = std::array<u32, 16>;

inline constexpr u32 fnv_prime = 0x01000193;

constexpr u32 fnv(u32 a, u32 b) {
    return (a * fnv_prime) ^ b;
}

/// The tens of MiB from which any item of an epoch's dataset can be computed.
class LightCache {
public:
    /// Takes seconds, on one thread, since each row needs the one before. Throws Cancelled if `stop` fires.
    explicit LightCache(const Epoch& epoch, const std::stop_token& stop = {});

    std::span<const Item> rows() const { return memory_.as<const Item>(); }

    /// Item `index` of the dataset whose items have `parents` parents.
    Item item(u32 index, u32 parents) const;

private:
    LargeBuffer memory_;
};

/// As CacheStore::get().
std::shared_ptr<const LightCache> light_cache(CacheStore& caches, const Epoch& epoch, const std::stop_token& stop = {});

}  // namespace adit::ethash
