#include "cpu/dataset_searcher.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "cpu/ethash.hpp"

namespace adit::cpu {
namespace {

/// The dataset multiplies the rate by a hundred or more, so building it gets most of the time.
constexpr int building_per_hashing = 3;

/// What a dataset must leave to the rest of the system.
constexpr u64 spare_memory_bytes = 512_MiB;

}  // namespace

DatasetSearcher::DatasetSearcher(const Algorithm& algorithm, Purpose purpose, const Options& options, const Host& host,
                                 ethash::CacheStore& caches, Reporter& reporter)
    : ThreadedSearcher({.threads = options.threads.value_or(host.threads),
                        .batch = algorithm.family() == Family::kawpow ? u32{kawpow_batch} : u32{ethash_batch}}),
      purpose_(purpose),
      options_(options),
      caches_(caches),
      reporter_(reporter),
      kawpow_hashers_(algorithm.family() == Family::kawpow ? shape().threads : 0) {}

void DatasetSearcher::prepare(const Work& work, const std::stop_token& stop) {
    if (!dataset_ || dataset_->epoch() != work.epoch) {
        dataset_.reset();
        dataset_.emplace(work.epoch, caches_.get(work.epoch, stop), options_.features);
        if (purpose_ == Purpose::search) allocate_dataset();
    }
}

void DatasetSearcher::allocate_dataset() {
    const ethash::Epoch& epoch = dataset_->epoch();
    const u64 available = os::available_memory();
    const u64 room = std::min(available - std::min({available, spare_memory_bytes, epoch.dataset_bytes()}),
                              options_.memory_limit_bytes.value_or(available));
    try {
        if (epoch.dataset_bytes() > room)
            throw OutOfMemory("the dataset of epoch {} needs {} of memory and can have {}", epoch.number,
                              format_size(epoch.dataset_bytes()), format_size(room));
        dataset_->allocate();
    } catch (const OutOfMemory& error) {
        reporter_.note(fmt::format("{}; hashing stays on the light cache, which is far slower", error.what()));
    }
    reported_fraction_ = 0;
    build_start_ = Clock::now();
}

void DatasetSearcher::hash_batch(u32 thread, Batch batch, const std::stop_token& stop) {
    if (kawpow_hashers_.empty())
        hash_ethash(*dataset_, batch, stop);
    else
        kawpow_hashers_[thread].hash(*dataset_, batch, stop);
}

void DatasetSearcher::after_batch(Clock::duration hashing_time, const std::stop_token& stop) {
    // Hashing speeds up as the dataset fills, and a turn ends only after a part, so building never starves.
    const Clock::time_point end = Clock::now() + building_per_hashing * hashing_time;
    while (const std::optional<double> fraction = dataset_->build_part()) {
        report_progress(*fraction);
        if (stop.stop_requested() || Clock::now() >= end) break;
    }
}

void DatasetSearcher::report_progress(double fraction) {
    const std::scoped_lock lock(progress_mutex_);
    if (fraction < std::min(1.0, reported_fraction_ + 0.001)) return;
    reported_fraction_ = fraction;
    reporter_.dataset_progress(dataset_->epoch(), fraction);
    if (fraction == 1)
        reporter_.dataset_built(dataset_->epoch(), std::chrono::duration<double>(Clock::now() - build_start_).count());
}

}  // namespace adit::cpu
