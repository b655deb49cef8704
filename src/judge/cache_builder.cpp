#include "judge/cache_builder.hpp"

#include <algorithm>

namespace adit::judge {

void CacheBuilder::notice(const Work& work) {
    if (!work.algorithm->has_dataset() || !work.height) return;
    const ethash::Parameters& chain = work.algorithm->dataset();
    const u64 later = *work.height + lead_blocks;
    const u64 number = ethash::epoch_number(chain, later);
    if (number == work.epoch.number || number > ethash::max_epoch) return;
    const ethash::Epoch next = ethash::epoch_at_height(chain, later);
    if (work.epoch.cache_bytes() + next.cache_bytes() > caches_.budget_bytes()) return;
    const std::scoped_lock lock(mutex_);
    if (noticed_.insert(next).second) enqueue(next);
}

void CacheBuilder::request(const ethash::Epoch& epoch) {
    const std::scoped_lock lock(mutex_);
    enqueue(epoch);
}

void CacheBuilder::enqueue(const ethash::Epoch& epoch) {
    if (!builder_.joinable()) builder_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    if (std::ranges::count(queue_, epoch) == 0) queue_.push_back(epoch);
    requested_.notify_one();
}

void CacheBuilder::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (requested_.wait(lock, stop, [&] { return !queue_.empty(); }) && !stop.stop_requested()) {
        const ethash::Epoch epoch = queue_.front();
        queue_.pop_front();
        lock.unlock();
        try {
            caches_.get(epoch, stop);
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the first check tries again, and reports.
        }
        lock.lock();
    }
}

}  // namespace adit::judge
