#include "engine/engine.hpp"

#include <algorithm>
#include <utility>

namespace adit::engine {
namespace {

/// One thread keeps up with any real pool's target. The others only work when a target is very easy.
size_t checker_threads() {
    return std::clamp(std::thread::hardware_concurrency() / 2, 1U, 4U);
}

}  // namespace

Engine::Engine(std::vector<Device> devices, Hasher& hasher, Observer& observer) : checker_(hasher, checker_threads()) {
    for (Device& device : devices)
        workers_.push_back(std::make_unique<Worker>(std::move(device), hasher, checker_, observer));
}

Engine::~Engine() {
    for (const auto& worker : workers_) worker->request_stop();
    std::unique_lock lock(mutex_);
    is_ending_ = true;  // From now on nothing else touches the two sources.
    lock.unlock();
    job_replaced_.request_stop();
    memory_outgrown_.request_stop();
    checker_.stop();
    // An observer may still ask about any worker, so all end before the first is destroyed.
    for (const auto& worker : workers_) worker->join();
}

void Engine::set_job(const JobPtr& job) {
    std::unique_lock lock(mutex_);
    if (is_ending_) return;
    std::stop_source replaced = std::exchange(job_replaced_, {});
    std::stop_source outgrown(std::nostopstate);
    job_ = job;
    if (job && !is_paused_) {
        if (last_job_ && !last_job_->work.shares_memory_with(job->work)) outgrown = std::exchange(memory_outgrown_, {});
        last_job_ = job;
        const Assignment assignment{.job = job,
                                    .nonces = ledger_.counter_for(*job),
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

void Engine::set_paused(bool is_paused) {
    std::unique_lock lock(mutex_);
    if (std::exchange(is_paused_, is_paused) == is_paused) return;
    const JobPtr job = job_;
    lock.unlock();
    set_job(job);
}

bool Engine::is_paused() const {
    const std::scoped_lock lock(mutex_);
    return is_paused_;
}

std::vector<DeviceStatus> Engine::devices() const {
    std::vector<DeviceStatus> devices(workers_.size());
    std::ranges::transform(workers_, devices.begin(), &Worker::status);
    for (DeviceStatus& device : devices)
        if (device.state == DeviceState::idle && is_paused()) device.state = DeviceState::paused;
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
