#include "algo/ethash/cache_store.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace adit::ethash {

std::shared_ptr<const LightCache> CacheStore::get(const Epoch& epoch, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    auto entry = entries_.end();
    const auto nobody_is_building = [&] {
        entry = std::ranges::find_if(entries_, [&](const Entry& candidate) { return candidate.is_for(epoch); });
        return entry == entries_.end() || entry->cache;
    };
    if (!build_ended_.wait(lock, stop, nobody_is_building)) throw Cancelled();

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
    evict();
    return entry->cache;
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

void CacheStore::evict() {
    u64 bytes = 0;
    for (const Entry& entry : entries_) bytes += entry.cache ? 0 : entry.bytes();
    size_t count = 0;
    entries_.remove_if([&](const Entry& entry) {
        bytes += entry.cache ? entry.bytes() : 0;
        return ++count > least_count_ && entry.cache && bytes > budget_bytes_;
    });
}

}  // namespace adit::ethash
