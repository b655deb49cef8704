#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>

#include "algo/ethash/light_cache.hpp"

namespace adit::ethash {

/// Shares light caches among threads, so that each is built once however many devices and checks want it.
class CacheStore {
public:
    /// Keeps the caches used last while they fit `budget_bytes`, and always the last two, so that hits of the epoch
    /// just left can be checked beside those of the new one.
    explicit CacheStore(u64 budget_bytes = 256_MiB) : budget_bytes_(budget_bytes) {}

    /// Builds the cache on this thread, or waits for the thread that is building it. Other epochs are served
    /// meanwhile. Throws Cancelled if `stop` fires first.
    std::shared_ptr<const LightCache> get(const Epoch& epoch, const std::stop_token& stop = {});

private:
    struct Entry {
        u32 seed_rounds;
        u32 rows;
        std::shared_ptr<const LightCache> cache;  ///< Null while it is being built.
    };

    void evict();

    u64 budget_bytes_;
    std::mutex mutex_;
    std::condition_variable_any build_ended_;
    std::list<Entry> entries_;  ///< The most recently used first.
};

}  // namespace adit::ethash
