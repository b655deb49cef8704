#include "algo/cache_store.hpp"

#include <algorithm>

#include "algo/family.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace adit {

std::shared_ptr<const void> CacheStore::get(const TableKey& table, const std::stop_token& stop) {
    if (table.cache_bytes == 0) return nullptr;
    require_room(table);
    std::unique_lock lock(mutex_);
    auto entry = entries_.end();
    const auto may_go_on = [&] {
        entry = std::ranges::find_if(entries_, [&](const Entry& candidate) { return candidate.is_for(table); });
        return entry == entries_.end() ? has_room_for(table) : entry->cache != nullptr;
    };
    // Nothing tells when a reader lets go of its cache, so a build that waits for room looks again now and then.
    while (!build_ended_.wait_for(lock, stop, std::chrono::milliseconds(20), may_go_on)) throw_if_stopped(stop);

    if (entry == entries_.end()) {
        entry = entries_.insert(entries_.begin(), {table, nullptr});
        evict();
        lock.unlock();
        try {
            auto cache = rules_of(table.maker).build_cache(table, stop);
            lock.lock();
            entry->cache = std::move(cache);
        } catch (...) {
            lock.lock();
            entries_.erase(entry);  // A waiting thread takes the build over.
            build_ended_.notify_all();
            throw;
        }
        build_ended_.notify_all();
    }
    entries_.splice(entries_.begin(), entries_, entry);
    std::shared_ptr<const void> cache = entry->cache;
    evict();
    return cache;
}

void CacheStore::require_room(const TableKey& table) const {
    if (least_count_ == within_budget && table.cache_bytes > budget_bytes_)
        throw OutOfMemory("{} needs {}, and the memory budget is {}", table.describe("light cache"),
                          format_size(table.cache_bytes), format_size(budget_bytes_));
}

u64 CacheStore::held_bytes() const {
    const std::scoped_lock lock(mutex_);
    u64 bytes = 0;
    for (const Entry& entry : entries_) bytes += entry.bytes();
    return bytes;
}

bool CacheStore::has(const TableKey& table) const {
    if (table.cache_bytes == 0) return true;
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(entries_, [&](const Entry& entry) { return entry.is_for(table) && entry.cache; });
}

bool CacheStore::has_room_for(const TableKey& table) const {
    u64 bytes = table.cache_bytes;
    for (const Entry& entry : entries_) bytes += entry.is_in_use() ? entry.bytes() : 0;
    return least_count_ != within_budget || bytes <= budget_bytes_;
}

/// Dropping a cache that is in use would free nothing.
void CacheStore::evict() {
    u64 bytes = 0;
    for (const Entry& entry : entries_) bytes += entry.bytes();
    auto entry = entries_.end();
    for (size_t place = entries_.size(); place > least_count_ && bytes > budget_bytes_; --place) {
        if ((--entry)->is_in_use()) continue;
        bytes -= entry->bytes();
        entry = entries_.erase(entry);
    }
}

}  // namespace adit
