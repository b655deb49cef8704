#pragma once

#include <mutex>

#include "cpu/dataset.hpp"
#include "cpu/host.hpp"
#include "cpu/kawpow.hpp"
#include "cpu/processor.hpp"
#include "cpu/threaded_searcher.hpp"

namespace adit::cpu {

/// Searches Ethash and KawPow. It hashes as soon as it has the light cache, and its threads build the dataset between
/// their batches.
class DatasetSearcher final : public ThreadedSearcher {
public:
    DatasetSearcher(const Algorithm& algorithm, Purpose purpose, const Options& options, const Host& host,
                    ethash::CacheStore& caches, Reporter& reporter);

    void prepare(const Work& work, const std::stop_token& stop) override;

private:
    void hash_batch(u32 thread, Batch batch, const std::stop_token& stop) override;
    void after_batch(Clock::duration hashing_time, const std::stop_token& stop) override;

    void allocate_dataset();
    void report_progress(double fraction);

    Purpose purpose_;
    Options options_;
    ethash::CacheStore& caches_;
    Reporter& reporter_;
    std::optional<Dataset> dataset_;
    std::vector<KawpowHasher> kawpow_hashers_;  ///< One for each thread, or none for Ethash.

    std::mutex progress_mutex_;
    double reported_fraction_ = 0;
    Clock::time_point build_start_;
};

}  // namespace adit::cpu
