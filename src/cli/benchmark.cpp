#include "cli/benchmark.hpp"

#include <algorithm>
#include <cmath>

#include "search/samples.hpp"

namespace adit::cli {
namespace {

using engine::DeviceStatus;

std::vector<std::optional<double>> mean_watts(std::span<const DeviceStatus> before,
                                              std::span<const DeviceStatus> after) {
    std::vector<std::optional<double>> watts(before.size());
    for (size_t i = 0; i < watts.size(); ++i) watts[i] = after[i].power_sum.mean_since(before[i].power_sum);
    return watts;
}

class Benchmark {
public:
    Benchmark(const Settings& settings, const Algorithm& algorithm, Seconds length, miner::Rig& rig)
        : settings_(settings), algorithm_(algorithm), length_(length), rig_(rig) {}

    Measurement run() {
        const double rough_rate = rig_.warm_up(sample_work(algorithm_, settings_.height), settings_.warm_up);
        const auto is_tuning = [](const DeviceStatus& device) { return device.is_tuning && !device.is_stopped(); };
        while (std::ranges::any_of(rig_.engine().devices(), is_tuning)) rig_.wait_until(engine::now() + Seconds(0.1));
        // A few hits in all. On a slow CPU even those would take a visible share of the time to recheck.
        difficulty_ = static_cast<u64>(std::max(rough_rate * std::max(length_.count() / 4, 0.5), 200.0));
        return settings_.job_interval > Seconds(0) ? with_changing_jobs(*settings_.job_interval) : with_one_job();
    }

private:
    void issue_job(u64 index) {
        const u64 rise = settings_.jobs_per_height > 0 ? index / settings_.jobs_per_height : 0;
        const Work work = sample_work(algorithm_, settings_.height + rise, index + 1);
        rig_.engine().set_job(std::make_shared<const Job>(Job{.id = std::to_string(index + 1),
                                                              .work = work,
                                                              .target = Target::from_difficulty(difficulty_),
                                                              .nonces = whole_nonce_space(work)}));
    }

    /// Batches that reach over an edge of the window count by the part of their time that lies within it.
    Measurement with_one_job() {
        issue_job(0);
        // By then the groups of the new job are all in flight.
        const engine::Time from = engine::now() + rig_.batch_time() + Seconds(0.2);
        const engine::Time to = from + length_;
        rig_.wait_until(from);
        const miner::CpuShare cpu;
        const std::vector<DeviceStatus> before = rig_.engine().devices();
        rig_.wait_until(to);
        const auto watts = mean_watts(before, rig_.engine().devices());
        const double cpu_share = cpu.so_far();

        const auto is_past_window = [&](const DeviceStatus& device) {
            return device.last_batch_start > to + Seconds(0.1) || device.is_stopped() ||
                   device.state == engine::DeviceState::idle;
        };
        while (!std::ranges::all_of(rig_.engine().devices(), is_past_window))
            rig_.wait_until(engine::now() + Seconds(0.1));
        const std::vector<double> rates = rig_.engine().rates_between(from, to);
        return {.length = length_,
                .cpu_share = cpu_share,
                .devices = rig_.engine().devices(),
                .rates = rates,
                .late_rates = std::vector<double>(rates.size()),
                .watts = watts};
    }

    /// The window holds whole jobs, and no batch outlasts its job, so plain counts have no edge error.
    Measurement with_changing_jobs(Seconds interval) {
        Measurement result{.jobs = static_cast<u64>(std::max(std::round(length_ / interval), 1.0))};
        const engine::Time from = engine::now();
        const miner::CpuShare cpu;
        std::vector<DeviceStatus> before;
        for (u64 index = 0; index < result.jobs; ++index) {
            issue_job(index);
            if (index == 0) before = rig_.engine().devices();
            rig_.wait_until(from + interval * static_cast<double>(index + 1));
        }
        rig_.engine().set_job(nullptr);
        result.length = engine::now() - from;
        result.cpu_share = cpu.so_far();
        result.devices = rig_.engine().devices();
        result.watts = mean_watts(before, result.devices);
        const auto per_second = [&](u64 hashes) { return static_cast<double>(hashes) / result.length.count(); };
        for (size_t i = 0; i < before.size(); ++i) {
            result.rates.push_back(per_second(result.devices[i].current_hashes - before[i].current_hashes));
            result.late_rates.push_back(per_second(result.devices[i].late_hashes - before[i].late_hashes));
        }
        return result;
    }

    const Settings& settings_;
    const Algorithm& algorithm_;
    Seconds length_;
    miner::Rig& rig_;
    u64 difficulty_ = 1;
};

}  // namespace

Measurement measure(miner::Rig& rig, const Algorithm& algorithm, Seconds length, const Settings& settings) {
    return Benchmark(settings, algorithm, length, rig).run();
}

}  // namespace adit::cli
