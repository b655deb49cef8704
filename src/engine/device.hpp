#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/policy.hpp"
#include "search/processor.hpp"
#include "sensors/card_control.hpp"
#include "sensors/sampler.hpp"

namespace adit::engine {

/// A processor with the number that flags, log and shares know it by.
struct Device {
    size_t number = 0;
    std::unique_ptr<Processor> processor;
    sensors::Sensor sensor;  ///< May be null.
    std::optional<HeatLimits> heat = HeatLimits();
    std::shared_ptr<sensors::CardControl> control;  ///< Null unless the user has asked for a setting.
};

/// "GPU 1" or "CPU"
std::string label_of(size_t number, const ProcessorInfo& info);

enum class DeviceState {
    idle,       ///< There is no job, or its nonces are used up.
    preparing,  ///< Dataset, program or known-answer test.
    searching,
    too_small,   ///< The work does not fit. It is tried again now and then, and other work when it comes.
    failed,      ///< For good, or at least until the process starts again.
    paused,      ///< By the user.
    too_hot,     ///< Paused until it has cooled.
    recovering,  ///< It has erred, and will be started again.
};

/// "searching" or "too hot"
constexpr std::string_view name_of(DeviceState state) {
    return std::array{"idle", "preparing", "searching", "too small", "failed", "paused", "too hot", "recovering"}.at(
        static_cast<size_t>(state));
}

/// What a device is doing and has done, at one moment.
struct DeviceStatus {
    size_t number = 0;
    ProcessorInfo info;
    DeviceState state = DeviceState::idle;
    std::string problem;            ///< Why it is too small, is recovering or has failed.
    bool is_drivers_fault = false;  ///< It has failed, and not for its options, so a new process may do better.

    u64 current_hashes = 0;  ///< Finished while their job was still the latest.
    u64 late_hashes = 0;     ///< Finished after their job had been replaced.
    u64 batches = 0;
    Seconds batch_time{};  ///< Of all batches together, which may overlap.
    Time first_batch_start;
    Time last_batch_start;
    Time last_batch_end;

    u64 shares = 0;
    u64 wrong_hits = 0;  ///< Hits, and hashes of spot checks, that the CPU computed otherwise.
    u64 restarts = 0;    ///< After an error, a hang or a damaged dataset.

    /// The latest readings, where the card has the sensor and its driver answers.
    std::optional<double> temperature_celsius;
    std::optional<double> memory_celsius;
    std::optional<double> hot_spot_celsius;
    std::optional<double> fan_percent;
    std::optional<double> fan_rpm;
    std::optional<double> watts;
    sensors::PowerSum power_sum;

    /// The longest time from the end of a search to the start of the next, while a job was waiting.
    Seconds longest_pause{};
    /// The longest time from a job's arrival to the start of its search, for jobs that ended a search.
    Seconds longest_switch{};

    bool is_tuning = false;  ///< As in Reporter::tuning.
    bool is_building_dataset = false;
    std::optional<Seconds> dataset_time;  ///< Of the last one built.
    std::optional<double> ceiling;        ///< Hashes a second: see Searcher::measure_ceiling.

    bool is_paused = false;  ///< By the user, whatever its state shows.

    std::string label() const { return label_of(number, info); }
    bool is_stopped() const { return state == DeviceState::too_small || state == DeviceState::failed; }
    u64 hashes() const { return current_hashes + late_hashes; }

    Seconds mean_batch_time() const { return batches > 0 ? batch_time / static_cast<double>(batches) : Seconds(); }

    /// Hashes per second from the start of the first batch to the end of the last.
    double average_rate() const {
        const Seconds time = last_batch_end - first_batch_start;
        return time.count() > 0 ? static_cast<double>(hashes()) / time.count() : 0;
    }
};

}  // namespace adit::engine
