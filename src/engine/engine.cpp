#include "engine/engine.hpp"

#include <algorithm>
#include <utility>

#include "core/sleep.hpp"

namespace adit::engine {
namespace {

/// One thread keeps up with any real pool's target. The others only work when a target is very easy.
u32 checker_threads() {
    return std::clamp(std::thread::hardware_concurrency() / 2, 1U, 4U);
}

}  // namespace

Engine::Engine(std::vector<Device> devices, Hasher& hasher, Observer& observer, const Policy& policy)
    : policy_(policy), observer_(observer), checker_(hasher, checker_threads()) {
    if (policy.caches != nullptr) cache_builder_.emplace(*policy.caches);
    for (Device& device : devices)
        workers_.push_back(std::make_shared<Worker>(std::move(device), policy, Services{hasher, checker_, observer}));
    for (const auto& worker : workers_)
        threads_.emplace_back([worker](const std::stop_token& stop) { worker->run(stop); });
    supervisor_ = std::jthread([this](const std::stop_token& stop) {
        while (sleep_unless_stopped(policy_.supervision_interval, stop))
            for (const auto& worker : workers_) worker->supervise();
    });
}

Engine::~Engine() {
    supervisor_ = {};
    for (LooseThread& thread : threads_) thread.request_stop();
    std::unique_lock lock(mutex_);
    is_ending_ = true;  // From now on nothing else touches the two sources.
    lock.unlock();
    job_replaced_.request_stop();
    memory_outgrown_.request_stop();
    checker_.stop();
    end_workers();
}

/// An observer may still ask about any worker, so all end before the first is destroyed.
void Engine::end_workers() {
    const Time deadline = now() + policy_.shutdown_patience;
    for (size_t i = 0; i < workers_.size(); ++i) {
        if (threads_[i].end_within(workers_[i]->is_hung() ? Seconds(0) : deadline - now())) continue;
        workers_[i]->cut_off();
        observer_.device_left_behind(workers_[i]->status());
    }
}

void Engine::set_job(const JobPtr& job) {
    std::unique_lock lock(mutex_);
    if (is_ending_) return;
    std::stop_source replaced = std::exchange(job_replaced_, {});
    std::stop_source outgrown(std::nostopstate);
    if (job) {
        if (last_job_ && !last_job_->work.shares_memory_with(job->work)) outgrown = std::exchange(memory_outgrown_, {});
        last_job_ = job;
        const auto next_table = policy_.prepares_ahead ? next_table_after(job->work) : std::nullopt;
        if (next_table && cache_builder_) cache_builder_->request_only(next_table->first_work.table);
        const Assignment assignment{.job = job,
                                    .nonces = ledger_.counter_for(*job),
                                    .next_table = next_table,
                                    .arrival = now(),
                                    .replaced = job_replaced_.get_token(),
                                    .outgrown = memory_outgrown_.get_token()};
        for (const auto& worker : workers_) worker->assign(assignment);
    }
    // The searchers' stop callbacks run on this thread, and may wait for one that is calling the observer.
    lock.unlock();
    replaced.request_stop();
    outgrown.request_stop();
}

bool Engine::set_paused(bool is_paused, std::optional<size_t> number) {
    bool has_changed = false;
    std::unique_lock lock(mutex_);
    for (const auto& worker : workers_)
        if (!number || number == worker->status().number) has_changed |= worker->set_paused(is_paused);
    lock.unlock();
    for (const auto& worker : workers_) worker->heed_pause();
    return has_changed;
}

bool Engine::is_paused() const {
    return !workers_.empty() && std::ranges::all_of(devices(), &DeviceStatus::is_paused);
}

std::vector<DeviceStatus> Engine::devices() const {
    std::vector<DeviceStatus> devices(workers_.size());
    std::ranges::transform(workers_, devices.begin(), &Worker::status);
    return devices;
}

std::vector<double> Engine::rates_between(Time from, Time to) const {
    std::vector<double> rates(workers_.size());
    std::ranges::transform(workers_, rates.begin(), [&](const auto& worker) { return worker->rate_between(from, to); });
    return rates;
}

std::vector<std::optional<double>> Engine::recent_rates(Seconds length) const {
    std::vector<std::optional<double>> rates(workers_.size());
    std::ranges::transform(workers_, rates.begin(), [&](const auto& worker) { return worker->recent_rate(length); });
    return rates;
}

bool Engine::is_stuck() const {
    const std::scoped_lock lock(mutex_);
    return last_job_ &&
           std::ranges::none_of(workers_, [&](const auto& worker) { return worker->may_mine(last_job_->work); });
}

}  // namespace adit::engine
