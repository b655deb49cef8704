#include "cpu/table_searcher.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::cpu {
namespace {

/// The table multiplies the rate by fifty or more, so building it gets most of the time.
constexpr int building_per_hashing = 3;

/// What a table must leave to the rest of the system.
constexpr u64 spare_memory_bytes = 512_MiB;

}  // namespace

TableSearcher::TableSearcher(const SearcherParts& parts, size_t batch_size)
    : ThreadedSearcher(
          {.threads = parts.options.threads.value_or(parts.host.threads), .batch = static_cast<u32>(batch_size)}),
      purpose_(parts.purpose),
      options_(parts.options),
      caches_(parts.caches),
      reporter_(parts.reporter) {}

void TableSearcher::prepare(const Work& work, const std::stop_token& stop) {
    if (table_ && table_->key() == work.table) return;
    table_.reset();
    table_ = open_table(work.table, caches_, options_.features, stop);
    if (purpose_ == Purpose::search) allocate_table();
}

void TableSearcher::allocate_table() {
    const TableKey& key = table_->key();
    const u64 available = os::available_memory();
    const u64 room = std::min(available - std::min({available, spare_memory_bytes, key.bytes}),
                              options_.memory_limit_bytes.value_or(available));
    try {
        if (key.bytes > room)
            throw OutOfMemory("{} needs {} of memory and can have {}", key.describe(), format_size(key.bytes),
                              format_size(room));
        table_->allocate();
    } catch (const OutOfMemory& error) {
        reporter_.note(fmt::format("{}; hashing {}, which is far slower", error.what(),
                                   key.cache_bytes != 0 ? "stays on the light cache" : "computes what it reads"));
    }
    reported_fraction_ = 0;
    build_start_ = Clock::now();
}

void TableSearcher::after_batch(Clock::duration hashing_time, const std::stop_token& stop) {
    // Hashing speeds up as the table fills, and a turn ends only after a part, so building never starves.
    const Clock::time_point end = Clock::now() + building_per_hashing * hashing_time;
    while (const std::optional<double> fraction = table_->build_part()) {
        report_progress(*fraction);
        if (stop.stop_requested() || Clock::now() >= end) break;
    }
}

void TableSearcher::report_progress(double fraction) {
    const std::scoped_lock lock(progress_mutex_);
    if (fraction < std::min(1.0, reported_fraction_ + 0.001)) return;
    reported_fraction_ = fraction;
    reporter_.dataset_progress(table_->key(), fraction);
    if (fraction == 1)
        reporter_.dataset_built(table_->key(), std::chrono::duration<double>(Clock::now() - build_start_).count());
}

}  // namespace adit::cpu
