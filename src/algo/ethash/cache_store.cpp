#include "algo/ethash/cache_store.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace adit::ethash {

std::shared_ptr<const LightCache> CacheStore::get(const Epoch& epoch, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    auto entry = entries_.end();
    const auto nobody_is_building = [&] {
        entry = std::ranges::find_if(entries_, [&](const Entry& candidate) {
            return candidate.seed_rounds == epoch.seed_rounds && candidate.rows == epoch.cache_rows;
        });
        return entry == entries_.end() || entry->cache;
    };
    if (!build_ended_.wait(lock, stop, nobody_is_building)) throw Cancelled();

    if (entry == entries_.end()) {
        entry = entries_.insert(entries_.begin(), {epoch.seed_rounds, epoch.cache_rows, nullptr});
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

void CacheStore::evict() {
    u64 bytes = 0;
    size_t count = 0;
    entries_.remove_if([&](const Entry& entry) {
        if (!entry.cache) return false;
        bytes += u64{entry.rows} * row_bytes;
        return ++count > 2 && bytes > budget_bytes_;
    });
}

}  // namespace adit::ethash
