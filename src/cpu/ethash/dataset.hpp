#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "algo/ethash/light_cache.hpp"
#include "cpu/batch.hpp"
#include "cpu/features.hpp"

namespace adit::cpu {

/// The items of an epoch, for Ethash and KawPow alike. It serves them from memory as far as it has been built, and
/// computes the rest from the light cache. Any number of threads may read and build at once.
class Dataset {
public:
    /// The most items that are fetched or computed in step.
    static constexpr size_t max_items = 64;

    /// Where fetch() leaves a run of consecutive items for each request.
    struct Fetched {
        std::array<const u32*, max_items> words;
        alignas(64) std::array<ethash::Item, max_items> computed;
    };

    /// A dataset that computes every item.
    Dataset(const ethash::Epoch& epoch, std::shared_ptr<const ethash::LightCache> cache, const Features& features)
        : epoch_(epoch), cache_(std::move(cache)), features_(features) {}

    const ethash::Epoch& epoch() const { return epoch_; }
    const Features& features() const { return features_; }

    /// Takes memory for all items, before any other thread uses the dataset. Throws OutOfMemory.
    void allocate();

    /// Builds a few milliseconds' worth of items. Returns the share that is then built, which is 1 for exactly one
    /// call, or nothing if no part was left to begin.
    std::optional<double> build_part();

    /// Gets the `length` items from index `run * length` on for each of `runs`. `length` is 2 or 4.
    void fetch(std::span<const u32> runs, u32 length, Fetched& fetched) const;

    /// Computes the items from index `first` on.
    void compute_range(u32 first, std::span<ethash::Item> items) const;

private:
    static constexpr u32 part_items = 256;

    void compute(std::span<const u32> indices, ethash::Item* items) const;

    ethash::Epoch epoch_;
    std::shared_ptr<const ethash::LightCache> cache_;
    Features features_;
    std::optional<LargeBuffer> memory_;
    std::vector<std::atomic<bool>> part_is_built_;
    std::atomic<u64> parts_begun_ = 0;
    std::atomic<u64> parts_built_ = 0;
};

/// Hashes a family that reads the dataset, for one thread.
class DatasetHasher {
public:
    virtual ~DatasetHasher() = default;

    /// Takes up to the family's `batch_size` slots. Throws Cancelled if `stop` fires.
    virtual void hash(const Dataset& dataset, Batch batch, const std::stop_token& stop) = 0;
};

}  // namespace adit::cpu
