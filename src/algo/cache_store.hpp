#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <stop_token>

#include "algo/table.hpp"

namespace adit {

/// Shares light caches among threads, so that each is built once however many devices and checks want it.
class CacheStore {
public:
    /// As `least_count`, it makes the budget a limit: a build waits until the caches that others build or read leave it
    /// room, and one that can never fit is refused. It suits callers that hold a cache only while they hash.
    static constexpr size_t within_budget = 0;

    /// Keeps the caches used last while they fit `budget_bytes`, and always the last `least_count`. Two let hits of the
    /// epoch just left be checked beside those of the new one. Room is made before a build, not after it.
    explicit CacheStore(u64 budget_bytes = 256_MiB, size_t least_count = 2)
        : budget_bytes_(budget_bytes), least_count_(least_count) {}

    u64 budget_bytes() const { return budget_bytes_; }

    /// The size of the caches that are kept or being built.
    u64 held_bytes() const;

    /// Whether get() would return at once.
    bool has(const TableKey& table) const;

    /// Throws OutOfMemory if get() would refuse the epoch.
    void require_room(const TableKey& table) const;

    /// Builds the cache on this thread, or waits for the thread that is building it. Other epochs are served
    /// meanwhile. Throws Cancelled if `stop` fires first. Only the family that made it knows its type. It is null
    /// for a table that has no light cache.
    std::shared_ptr<const void> get(const TableKey& table, const std::stop_token& stop = {});

private:
    struct Entry {
        TableKey key;
        std::shared_ptr<const void> cache;  ///< Null while it is being built.

        bool is_in_use() const { return !cache || cache.use_count() > 1; }
        bool is_for(const TableKey& table) const { return key.shares_cache_with(table); }
        u64 bytes() const { return key.cache_bytes; }
    };

    bool has_room_for(const TableKey& table) const;
    void evict();

    u64 budget_bytes_;
    size_t least_count_;
    mutable std::mutex mutex_;
    std::condition_variable_any build_ended_;
    std::list<Entry> entries_;  ///< The most recently used first.
};

}  // namespace adit
