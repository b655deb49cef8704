#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/json/value.hpp>

#include "cli/commands.hpp"
#include "core/text.hpp"
#include "miner/readings.hpp"
#include "miner/rig.hpp"
#include "net/json_writer.hpp"
#include "search/samples.hpp"

namespace adit::cli {
namespace {

using engine::DeviceStatus;

constexpr Seconds usual_bench_length{10};

/// The meter must still hold the start of the window when the last batch has ended.
constexpr Seconds longest_bench = engine::Meter::history - Seconds(600);

struct Measurement {
    Seconds length{};
    u64 jobs = 1;
    double cpu_share = 0;
    std::vector<DeviceStatus> devices;
    std::vector<double> rates;       ///< Of hashes finished on a current job.
    std::vector<double> late_rates;  ///< Of the rest.
    std::vector<std::optional<double>> watts;

    double total() const { return std::reduce(rates.begin(), rates.end()); }
};

std::vector<std::optional<double>> mean_watts(std::span<const DeviceStatus> before,
                                              std::span<const DeviceStatus> after) {
    std::vector<std::optional<double>> watts(before.size());
    for (size_t i = 0; i < watts.size(); ++i) watts[i] = after[i].power_sum.mean_since(before[i].power_sum);
    return watts;
}

class Benchmark {
public:
    Benchmark(const Settings& settings, miner::Rig& rig)
        : settings_(settings),
          algorithm_(fixed_algorithm(settings)),
          length_(settings.duration.value_or(usual_bench_length)),
          rig_(rig) {}

    Measurement run() {
        const double rough_rate = rig_.warm_up(sample_work(algorithm_, settings_.height), settings_.warm_up);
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

boost::json::object device_json(const Measurement& result, size_t index) {
    const DeviceStatus& device = result.devices[index];
    boost::json::object json{{"name", device.info.name},
                             {"backend", name_of(device.info.backend)},
                             {"hashes_per_second", result.rates[index]},
                             {"late_hashes_per_second", result.late_rates[index]},
                             {"batch_seconds", device.mean_batch_time().count()},
                             {"longest_pause_seconds", device.longest_pause.count()},
                             {"longest_switch_seconds", device.longest_switch.count()},
                             {"hits", device.shares},
                             {"wrong_hits", device.wrong_hits}};
    if (device.info.backend != Backend::cpu) json["number"] = device.number;
    if (device.ceiling) json["ceiling_hashes_per_second"] = *device.ceiling;
    if (result.watts[index] > 0) {
        json["watts"] = *result.watts[index];
        json["hashes_per_joule"] = result.rates[index] / *result.watts[index];
    }
    if (device.temperature_celsius) json["temperature_celsius"] = *device.temperature_celsius;
    if (device.dataset_time) json["dataset_seconds"] = device.dataset_time->count();
    if (device.is_stopped()) json["error"] = device.problem;
    return json;
}

std::string bench_json(const Measurement& result, const Work& work) {
    boost::json::array devices;
    for (size_t i = 0; i < result.devices.size(); ++i) devices.push_back(device_json(result, i));
    return net::write_json(boost::json::object{{"algo", work.algorithm->name},
                                               {"height", *work.height},
                                               {"hashes_per_second", result.total()},
                                               {"seconds", result.length.count()},
                                               {"jobs", result.jobs},
                                               {"cpu_share", result.cpu_share},
                                               {"devices", std::move(devices)}}) +
           "\n";
}

std::string bench_text(const Measurement& result, const Work& work) {
    std::string text;
    for (size_t i = 0; i < result.devices.size(); ++i) {
        const DeviceStatus& device = result.devices[i];
        const std::string of_ceiling =
            device.ceiling ? fmt::format(" ({:.1f}% of its ceiling)", 100 * result.rates[i] / *device.ceiling) : "";
        const std::optional<double> watts = result.watts[i];
        const std::string power =
            watts > 0 ? fmt::format(", {:.0f} W, {}", *watts, miner::efficiency_text(result.rates[i], *watts)) : "";
        text += fmt::format("{} ({}, {}): {}{}{}, batches of {:.1f} ms, longest pause {:.1f} ms, {} rechecked\n",
                            device.label(), printable(device.info.name), name_of(device.info.backend),
                            format_rate(result.rates[i]), of_ceiling, power, 1000 * device.mean_batch_time().count(),
                            1000 * device.longest_pause.count(), counted(device.shares + device.wrong_hits, "hit"));
    }
    return text + fmt::format("{}: {}{} over {:.1f} s, with {:.1f}% of a CPU core\n", miner::describe(work),
                              format_rate(result.total()),
                              result.jobs > 1 ? fmt::format(" on {} jobs while current", result.jobs) : "",
                              result.length.count(), 100 * result.cpu_share);
}

}  // namespace

int run_bench(const Settings& settings, Context& context) {
    if (settings.duration > longest_bench)
        throw InputError("--seconds: a benchmark lasts at most {} s", longest_bench.count());
    const Work work = sample_work(fixed_algorithm(settings), settings.height);
    miner::Rig rig(context, miner::choose_devices(context, settings));
    const Measurement result = Benchmark(settings, rig).run();
    print(settings.json ? bench_json(result, work) : bench_text(result, work));

    for (const DeviceStatus& device : result.devices) {
        if (device.is_building_dataset)
            context.log.say(Tone::warning,
                            "{} was still building its dataset, and is far faster with it; raise --warm-up",
                            device.label());
        if (device.is_stopped()) throw Error("{}: {}", device.label(), device.problem);
        if (device.wrong_hits > 0) throw Error("{} found {}", device.label(), counted(device.wrong_hits, "wrong hit"));
    }
    return 0;
}

}  // namespace adit::cli
