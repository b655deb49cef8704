#pragma once

#include <memory>

#include "algo/ethash/light_cache.hpp"
#include "cpu/features.hpp"
#include "cpu/partial_table.hpp"

namespace adit::cpu {

/// The items of an epoch, for every family with Ethash's dataset. Those not in memory come from the light cache.
class Dataset final : public PartialTable {
public:
    /// The most items that are fetched or computed in step.
    static constexpr size_t max_items = 64;

    /// Where fetch() leaves a run of consecutive items for each request.
    struct Fetched {
        std::array<const u32*, max_items> words;
        alignas(64) std::array<ethash::Item, max_items> computed;
    };

    /// Waits for the light cache, as CacheStore::get() does.
    Dataset(const TableKey& key, CacheStore& caches, const Features& features, const std::stop_token& stop)
        : PartialTable(key, sizeof(ethash::Item)),
          epoch_(ethash::Epoch::of(key)),
          cache_(light_cache(caches, epoch_, stop)),
          features_(features) {}

    const ethash::Epoch& epoch() const { return epoch_; }
    const Features& features() const { return features_; }

    /// Gets the `length` items from index `run * length` on for each of `runs`. `length` is 2 or 4.
    void fetch(std::span<const u32> runs, u32 length, Fetched& fetched) const;

    /// Computes the items from index `first` on.
    void compute_range(u32 first, std::span<ethash::Item> items) const;

private:
    void fill(u32 first, u32 count, void* entries) const override {
        compute_range(first, {static_cast<ethash::Item*>(entries), count});
    }

    void compute(std::span<const u32> indices, ethash::Item* items) const;

    ethash::Epoch epoch_;
    std::shared_ptr<const ethash::LightCache> cache_;
    Features features_;
};

}  // namespace adit::cpu
