#include "algo/ethash/light_cache.hpp"

#include "algo/family.hpp"
#include "core/error.hpp"
#include "hash/keccak.hpp"

namespace adit::ethash {
namespace {

Item keccak_item(const Item& item) {
    return std::bit_cast<Item>(keccak::rehash512(std::bit_cast<keccak::Hash512>(item)));
}

}  // namespace

LightCache::LightCache(const Epoch& epoch, const std::stop_token& stop)
    : memory_(epoch.cache_bytes(), epoch.key().describe("light cache")) {
    const std::span<Item> row = memory_.as<Item>();
    const u32 count = epoch.cache_rows;

    row[0] = std::bit_cast<Item>(keccak::hash512(rules_of(epoch.maker).seed_hash(epoch.key())));
    for (u32 i = 1; i < count; ++i) {
        throw_if_stopped(stop);
        row[i] = keccak_item(row[i - 1]);
    }
    for (int pass = 0; pass < 3; ++pass) {
        for (u32 i = 0; i < count; ++i) {
            throw_if_stopped(stop);
            // The next step's pick is known already, so its cache miss can pass during this step's Keccak.
            if (i + 1 < count) __builtin_prefetch(&row[row[i + 1][0] % count]);
            Item mixed = row[i == 0 ? count - 1 : i - 1];
            const Item& picked = row[row[i][0] % count];
            for (size_t k = 0; k < mixed.size(); ++k) mixed[k] ^= picked[k];
            row[i] = keccak_item(mixed);
        }
    }
}

Item LightCache::item(u32 index, u32 parents) const {
    const std::span<const Item> row = rows();
    const auto count = static_cast<u32>(row.size());
    Item mix = row[index % count];
    mix[0] ^= index;
    mix = keccak_item(mix);
    for (u32 j = 0; j < parents; ++j) {
        const Item& parent = row[fnv(index ^ j, mix[j % 16]) % count];
        for (size_t k = 0; k < mix.size(); ++k) mix[k] = fnv(mix[k], parent[k]);
    }
    return keccak_item(mix);
}

std::shared_ptr<const LightCache> light_cache(CacheStore& caches, const Epoch& epoch, const std::stop_token& stop) {
    return std::static_pointer_cast<const LightCache>(caches.get(epoch.key(), stop));
}

}  // namespace adit::ethash
