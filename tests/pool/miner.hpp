#pragma once

#include <atomic>

#include "cpu/processor.hpp"
#include "cpu/verifier.hpp"
#include "engine/engine.hpp"
#include "pool/client.hpp"
#include "support/eventually.hpp"

namespace adit::pool {

/// A client joined to the real engine, on one CPU thread and with no dataset. It only counts, so it does not grow.
class Miner final : Listener, engine::Observer {
public:
    Miner(const ClientSettings& settings, CacheStore& caches) : verifier_(caches) {
        std::vector<engine::Device> devices;
        devices.push_back({0, cpu::make_processor({.threads = 1, .memory_limit_bytes = 0}, caches)});
        engine_.emplace(std::move(devices), verifier_, static_cast<engine::Observer&>(*this));
        const std::scoped_lock lock(client_mutex_);
        client_.emplace(settings, static_cast<Listener&>(*this));
    }

    ~Miner() override {
        client_->stop();
        engine_.reset();
    }

    /// Waits for the next batch, if the miner has work. A fake clock that waits for this cannot outrun it.
    bool keeps_up() const {
        const u64 batches = engine_->devices().front().batches;
        return test::eventually([&] {
            const engine::DeviceStatus device = engine_->devices().front();
            return device.batches > batches || device.state == engine::DeviceState::idle;
        });
    }

    std::atomic<u64> accepted = 0;
    std::atomic<u64> refused_as_wrong = 0;
    std::atomic<u64> failures = 0;
    std::atomic<u64> highest_height = 0;  ///< Of an accepted share.
    std::atomic<u32> protocols = 0;       ///< A bit for each one that has brought a job.

private:
    void on_connected(const PoolInUse& pool) override { protocols |= 1U << static_cast<int>(pool.protocol); }
    void on_failure(const Failure&) override { ++failures; }
    void on_job(const JobPtr& job) override { engine_->set_job(job); }
    void on_work_lost() override { engine_->set_job(nullptr); }

    void on_verdict(const Verdict& verdict) override {
        if (verdict.outcome == Outcome::rejected && !verdict.stale) ++refused_as_wrong;
        if (verdict.outcome != Outcome::accepted) return;
        highest_height = std::max<u64>(highest_height, verdict.share.job->work.height.value_or(0));
        ++accepted;
    }

    void share_found(const Share& share) override {
        const std::scoped_lock lock(client_mutex_);
        client_->submit(share);
    }

    cpu::Verifier verifier_;
    std::optional<engine::Engine> engine_;
    std::mutex client_mutex_;  ///< The first share may come before the client's constructor has returned.
    std::optional<Client> client_;
};

}  // namespace adit::pool
