#include "judge/checker_pool.hpp"

#include "core/error.hpp"

namespace adit::judge {

CheckerPool::CheckerPool(Hasher& hasher, u32 threads) : hasher_(hasher) {
    for (u32 i = 0; i < threads; ++i) threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void CheckerPool::check(Attempt attempt, Callback callback) {
    const std::scoped_lock lock(mutex_);
    if (is_stopped_) return;
    tasks_.push_back({std::move(attempt), std::move(callback)});
    has_task_.notify_one();
}

void CheckerPool::wait_for_room(size_t limit, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    has_room_.wait(lock, stop, [&] { return tasks_.size() < limit; });
}

void CheckerPool::stop() {
    std::unique_lock lock(mutex_);
    is_stopped_ = true;
    tasks_.clear();
    lock.unlock();
    has_room_.notify_all();
    // All at once, or a thread that waits for a light cache would start to build it when its builder gives up.
    for (std::jthread& thread : threads_) thread.request_stop();
    threads_.clear();
}

void CheckerPool::work(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        if (!has_task_.wait(lock, stop, [this] { return !tasks_.empty(); })) return;
        const Task task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        has_room_.notify_all();

        Result result;
        try {
            result.digest = hasher_.hash(task.attempt.work, task.attempt.nonce, stop);
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& error) {
            result.error = error.what();
        }
        task.callback(result);
    }
}

}  // namespace adit::judge
