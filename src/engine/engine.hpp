#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/loose_thread.hpp"
#include "engine/worker.hpp"
#include "judge/cache_builder.hpp"

namespace adit::engine {

/// Keeps any number of devices on the latest job, and tells its observer the shares that they find. It restarts those
/// that err, and pauses those that are too hot. Any thread may call it, the observer's included.
class Engine {
public:
    /// `hasher` and `observer` outlive the engine.
    Engine(std::vector<Device> devices, Hasher& hasher, Observer& observer, const Policy& policy = {});

    /// Waits for the devices to leave their work, but not for one that hangs. Hits that are not yet checked are
    /// dropped.
    ~Engine();

    /// Turns the devices to `job` without waiting for them. Null idles them, but lets a dataset build go on.
    void set_job(const JobPtr& job);

    /// For the device of that number, or else for all. Gives whether that changed anything. Paused devices keep their
    /// memory, and resume on the latest job.
    bool set_paused(bool is_paused, std::optional<size_t> number = std::nullopt);

    /// Whether all are.
    bool is_paused() const;

    /// In the order that the constructor was given, as are the rates.
    std::vector<DeviceStatus> devices() const;

    /// See Meter.
    std::vector<double> rates_between(Time from, Time to) const;
    std::vector<std::optional<double>> recent_rates(Seconds length) const;

    /// Whether every device has failed or is too small for the latest job.
    bool is_stuck() const;

private:
    void end_workers();

    const Policy policy_;
    Observer& observer_;

    mutable std::mutex mutex_;
    NonceLedger ledger_;
    JobPtr last_job_;  ///< The last that was not null.
    std::stop_source job_replaced_;
    std::stop_source memory_outgrown_;
    bool is_ending_ = false;

    judge::CheckerPool checker_;
    std::optional<judge::CacheBuilder> cache_builder_;
    std::vector<std::shared_ptr<Worker>> workers_;  ///< A thread that is left behind keeps its worker.
    std::vector<LooseThread> threads_;
    std::jthread supervisor_;
};

}  // namespace adit::engine
