#pragma once

#include <atomic>
#include <functional>
#include <map>

#include "engine/engine.hpp"
#include "miner/alarm.hpp"
#include "miner/builds.hpp"
#include "miner/clocks.hpp"
#include "miner/context.hpp"
#include "miner/cpu_share.hpp"
#include "miner/recovery.hpp"

namespace adit::miner {

/// The engine on the chosen devices, with its news in the log and a way to wait on it.
class Rig final : private engine::Observer {
public:
    using ShareSink = std::function<void(const Share&)>;

    /// How long devices that have mined wait for work that fits before the run ends. A pool may soon change back.
    static constexpr Seconds patience{60};

    Rig(Context& context, std::vector<engine::Device> devices);

    engine::Engine& engine() { return engine_; }

    /// As Engine::set_paused(), and logs that it was done `by` something: "through the API".
    void set_paused(bool is_paused, std::optional<size_t> number, std::string_view by);

    /// Once it returns, the earlier sink is not called again. With none, shares are only counted.
    void send_shares_to(ShareSink sink);

    /// Sleeps until `deadline`, or until `is_done` holds, which is asked after each wake(). Gives whether it holds.
    /// Throws Cancelled on Ctrl-C, and an Error with the cause when no device can mine. Throws DriverLost where
    /// a new process is to bring a card back.
    bool wait_until(engine::Time deadline, const std::function<bool()>& is_done = nullptr);
    void wake() { alarm_.ring(); }

    /// Runs `work` until every device is up to speed, and for at least `least`. Gives a rough rate for all together.
    double warm_up(const Work& work, Seconds least);

    /// The longest that any device takes for a batch, on average.
    Seconds batch_time() const;

    /// The process's share of one core since a device last began on new memory, which leaves out compiling and tuning.
    double cpu_share() const;

    /// "GPU 1" for the number in a Share.
    const std::string& label_of(size_t number) const { return labels_.at(number); }

private:
    /// Gives the time at which to look again.
    engine::Time throw_if_stuck();

    void share_found(const Share& share) override;
    void hit_dropped(const engine::DeviceStatus& device, std::string_view reason) override;
    void device_started(const engine::DeviceStatus& device, const Work& work) override;
    void device_stopped(const engine::DeviceStatus& device) override;
    void device_restarting(const engine::DeviceStatus& device, Seconds back_off) override;
    void heat_changed(const engine::DeviceStatus& device, const engine::HeatChange& change) override;
    void sensor_is_missing(const engine::DeviceStatus& device) override;
    void device_left_behind(const engine::DeviceStatus& device) override;
    void nonces_used_up(const Job& job) override;
    void note(const engine::DeviceStatus& device, std::string_view text) override;
    void dataset_progress(const engine::DeviceStatus& device, const TableKey& table, double fraction) override;
    void dataset_built(const engine::DeviceStatus& device, const TableKey& table, double seconds) override;

    Context& context_;
    const std::map<size_t, std::string> labels_;
    const engine::Policy policy_;
    Alarm alarm_;
    std::optional<engine::Time> stuck_since_;
    Recovery recovery_{context_};
    std::atomic<const Algorithm*> algorithm_ = &algorithms().front();  ///< The last that a device began to mine.

    mutable std::mutex mutex_;
    CpuShare cpu_share_;
    ShareSink sink_;
    Builds builds_{context_.log};
    Clocks clocks_;  ///< Before the engine, so that no card mines without its limits.

    engine::Engine engine_;  ///< Last, since its threads use the rest.
};

}  // namespace adit::miner
