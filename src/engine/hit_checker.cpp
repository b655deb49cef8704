#include "engine/hit_checker.hpp"

#include "algo/fault.hpp"
#include "core/error.hpp"

namespace adit::engine {

HitChecker::HitChecker(Hasher& hasher, size_t threads) : hasher_(hasher) {
    for (size_t i = 0; i < threads; ++i) threads_.emplace_back([this](const std::stop_token& stop) { run(stop); });
}

void HitChecker::add(Finder& finder, JobPtr job, const Hit& hit, const std::stop_token& ending) {
    std::unique_lock lock(mutex_);
    removed_.wait(lock, ending, [&] { return queue_.size() < usual_limit; });
    removed_.wait(lock, [&] { return queue_.size() < overflow_limit; });
    if (stopped_) return;
    queue_.push_back({&finder, std::move(job), hit, now()});
    added_.notify_one();
}

void HitChecker::wait_for_room(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    removed_.wait(lock, stop, [&] { return queue_.size() < usual_limit; });
}

void HitChecker::stop() {
    {
        const std::scoped_lock lock(mutex_);
        stopped_ = true;
        queue_.clear();
    }
    removed_.notify_all();
    for (std::jthread& thread : threads_) thread.request_stop();
    threads_.clear();
}

void HitChecker::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (added_.wait(lock, stop, [&] { return !queue_.empty(); })) {
        const Entry entry = std::move(queue_.front());
        queue_.pop_front();
        lock.unlock();
        removed_.notify_all();
        check(entry, stop);
        lock.lock();
    }
}

void HitChecker::check(const Entry& entry, const std::stop_token& stop) {
    const auto& [finder, job, hit, found_at] = entry;
    if (!job->nonces.contains(hit.nonce)) {
        finder->hit_is_wrong(fmt::format("nonce {:016x} is outside the job's range", hit.nonce), found_at);
        return;
    }
    Digest digest;
    try {
        digest = hasher_.hash(job->work, hit.nonce, stop);
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& error) {
        finder->hit_is_unchecked(fmt::format("the CPU could not check nonce {:016x}: {}", hit.nonce, error.what()));
        return;
    }
    // A device compares only the top 64 bits, so a true hash just above the target is no error of its.
    const Fault fault = find_fault(*job->work.algorithm, {hit.digest.mix, hit.digest.hash}, job->target, digest);
    if (fault == Fault::none)
        finder->hit_is_share(job, hit);
    else if (fault != Fault::above_target)
        finder->hit_is_wrong(fmt::format("the hash of nonce {:016x} is not the one that the CPU computes", hit.nonce),
                             found_at);
}

}  // namespace adit::engine
