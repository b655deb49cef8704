#include "cpu/ethash/searcher.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::cpu {
namespace {

/// The dataset multiplies the rate by a hundred or more, so building it gets most of the time.
constexpr int building_per_hashing = 3;

/// What a dataset must leave to the rest of the system.
constexpr u64 spare_memory_bytes = 512_MiB;

}  // namespace

DatasetSearcher::DatasetSearcher(const SearcherParts& parts, size_t batch_size, MakeHasher make_hasher)
    : ThreadedSearcher(
          {.threads = parts.options.threads.value_or(parts.host.threads), .batch = static_cast<u32>(batch_size)}),
      purpose_(parts.purpose),
      options_(parts.options),
      caches_(parts.caches),
      reporter_(parts.reporter),
      hashers_(shape().threads) {
    std::ranges::generate(hashers_, make_hasher);
}

void DatasetSearcher::prepare(const Work& work, const std::stop_token& stop) {
    if (const auto epoch = ethash::Epoch::of(work.table); !dataset_ || dataset_->epoch() != epoch) {
        dataset_.reset();
        dataset_.emplace(epoch, light_cache(caches_, epoch, stop), options_.features);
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
    hashers_[thread]->hash(*dataset_, batch, stop);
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
    reporter_.dataset_progress(dataset_->epoch().key(), fraction);
    if (fraction == 1)
        reporter_.dataset_built(dataset_->epoch().key(),
                                std::chrono::duration<double>(Clock::now() - build_start_).count());
}

}  // namespace adit::cpu
