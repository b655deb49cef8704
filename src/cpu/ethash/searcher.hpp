#pragma once

#include <mutex>

#include "cpu/ethash/dataset.hpp"
#include "cpu/family.hpp"
#include "cpu/threaded_searcher.hpp"

namespace adit::cpu {

/// Searches a family that reads Ethash's dataset. It hashes as soon as it has the light cache, and its threads build
/// the dataset between their batches.
class DatasetSearcher final : public ThreadedSearcher {
public:
    using MakeHasher = std::unique_ptr<DatasetHasher> (*)();

    DatasetSearcher(const SearcherParts& parts, size_t batch_size, MakeHasher make_hasher);

    void prepare(const Work& work, const std::stop_token& stop) override;

private:
    void hash_batch(u32 thread, Batch batch, const std::stop_token& stop) override;
    void after_batch(Clock::duration hashing_time, const std::stop_token& stop) override;

    void allocate_dataset();
    void report_progress(double fraction);

    Purpose purpose_;
    Options options_;
    CacheStore& caches_;
    Reporter& reporter_;
    std::optional<Dataset> dataset_;
    std::vector<std::unique_ptr<DatasetHasher>> hashers_;  ///< One for each thread.

    std::mutex progress_mutex_;
    double reported_fraction_ = 0;
    Clock::time_point build_start_;
};

template <class Hasher>
class LightHasher final : public BatchHasher {
public:
    LightHasher(CacheStore& caches, const Features& features) : caches_(caches), features_(features) {}

    void hash(Batch batch, const std::stop_token& stop) override {
        const auto epoch = ethash::Epoch::of(batch.front().work->table);
        hasher_.hash(Dataset(epoch, light_cache(caches_, epoch, stop), features_), batch, stop);
    }

private:
    CacheStore& caches_;
    Features features_;
    Hasher hasher_;
};

/// The code of the family whose DatasetHasher this is.
template <class Hasher>
FamilyCode dataset_code() {
    return {.step = [](const Algorithm&) { return Hasher::batch_size; },
            .make_hasher = [](CacheStore& caches, const Features& features) -> std::unique_ptr<BatchHasher> {
                return std::make_unique<LightHasher<Hasher>>(caches, features);
            },
            .make_searcher = [](const SearcherParts& parts) -> std::unique_ptr<Searcher> {
                return std::make_unique<DatasetSearcher>(
                    parts, Hasher::batch_size,
                    []() -> std::unique_ptr<DatasetHasher> { return std::make_unique<Hasher>(); });
            }};
}

}  // namespace adit::cpu
