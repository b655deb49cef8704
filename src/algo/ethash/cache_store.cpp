#include "algo/ethash/cache_store.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::ethash {

std::shared_ptr<const LightCache> CacheStore::get(const Epoch& epoch, const std::stop_token& stop) {
    require_room(epoch);
    std::unique_lock lock(mutex_);
    auto entry = entries_.end();
    const auto may_go_on = [&] {
        entry = std::ranges::find_if(entries_, [&](const Entry& candidate) { return candidate.is_for(epoch); });
        return entry == entries_.end() ? has_room_for(epoch) : entry->cache != nullptr;
    };
    // Nothing tells when a reader lets go of its cache, so a build that waits for room looks again now and then.
    while (!build_ended_.wait_for(lock, stop, std::chrono::milliseconds(20), may_go_on)) throw_if_stopped(stop);

    if (entry == entries_.end()) {
        entry = entries_.insert(entries_.begin(), {epoch.seed_rounds, epoch.cache_rows, nullptr});
        evict();
        lock.unlock();
        try {
            auto cache = std::make_shared<const LightCache>(epoch, stop);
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
    std::shared_ptr<const LightCache> cache = entry->cache;
    evict();
    return cache;
}

void CacheStore::require_room(const Epoch& epoch) const {
    if (least_count_ == within_budget && epoch.cache_bytes() > budget_bytes_)
        throw OutOfMemory("the light cache of epoch {} needs {}, and the memory budget is {}", epoch.number,
                          format_size(epoch.cache_bytes()), format_size(budget_bytes_));
}

u64 CacheStore::held_bytes() const {
    const std::scoped_lock lock(mutex_);
    u64 bytes = 0;
    for (const Entry& entry : entries_) bytes += entry.bytes();
    return bytes;
}

bool CacheStore::has(const Epoch& epoch) const {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(entries_, [&](const Entry& entry) { return entry.is_for(epoch) && entry.cache; });
}

bool CacheStore::has_room_for(const Epoch& epoch) const {
    u64 bytes = epoch.cache_bytes();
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

}  // namespace adit::ethash
