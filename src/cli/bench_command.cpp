#include <boost/json/value.hpp>

#include "cli/benchmark.hpp"
#include "core/text.hpp"
#include "miner/readings.hpp"
#include "net/json_writer.hpp"
#include "search/samples.hpp"

namespace adit::cli {
namespace {

using engine::DeviceStatus;

constexpr Seconds usual_bench_length{10};

/// The meter must still hold the start of the window when the last batch has ended.
constexpr Seconds longest_bench = engine::Meter::history - Seconds(600);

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
    const Measurement result = measure(rig, *work.algorithm, settings.duration.value_or(usual_bench_length), settings);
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
