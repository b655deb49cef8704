#include "judge/cache_builder.hpp"

#include <algorithm>

namespace adit::judge {

void CacheBuilder::notice(const Work& work) {
    const std::optional<u64> change = work.height ? work.next_table_height() : std::nullopt;
    if (!change || work.table.cache_bytes == 0 || *change - *work.height > lead_blocks) return;
    const TableKey next = work.algorithm->table_at(*change);
    if (work.table.cache_bytes + next.cache_bytes > caches_.budget_bytes()) return;
    const std::scoped_lock lock(mutex_);
    if (noticed_.insert(next).second) enqueue(next);
}

void CacheBuilder::request_only(const TableKey& table) {
    const std::scoped_lock lock(mutex_);
    queue_.clear();
    enqueue(table);
}

void CacheBuilder::request(const TableKey& table) {
    const std::scoped_lock lock(mutex_);
    enqueue(table);
}

void CacheBuilder::enqueue(const TableKey& table) {
    if (table.cache_bytes == 0) return;
    if (!builder_.joinable()) builder_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    if (std::ranges::count(queue_, table) == 0) queue_.push_back(table);
    requested_.notify_one();
}

void CacheBuilder::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (requested_.wait(lock, stop, [&] { return !queue_.empty(); }) && !stop.stop_requested()) {
        const TableKey table = queue_.front();
        queue_.pop_front();
        lock.unlock();
        try {
            caches_.get(table, stop);
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the first check tries again, and reports.
        }
        lock.lock();
    }
}

}  // namespace adit::judge
