#include "cli/report.hpp"

#include "cli/benchmark.hpp"
#include "cli/commit.hpp"
#include "miner/readings.hpp"
#include "os/system_name.hpp"
#include "search/samples.hpp"

namespace adit::cli {
namespace {

constexpr Seconds measuring_time{3};

std::string rate_text(const Measurement& result, size_t index) {
    const engine::DeviceStatus& device = result.devices[index];
    if (device.state == engine::DeviceState::too_small) return "does not fit: " + device.problem;
    if (device.is_stopped()) return "FAILED: " + device.problem;
    const double rate = result.rates[index];
    std::string text = format_rate(rate);
    if (device.ceiling) text += fmt::format(", {:.1f}% of its ceiling", 100 * rate / *device.ceiling);
    if (const std::optional<double> watts = result.watts[index]; watts > 0)
        text += fmt::format(", {:.0f} W, {}", *watts, miner::efficiency_text(rate, *watts));
    if (device.is_building_dataset) text += ", while still building its dataset";
    if (device.wrong_hits > 0) text += ", FAILED: " + counted(device.wrong_hits, "wrong hit");
    return text;
}

/// Where no device is left to measure, their states tell why.
Measurement measure_or_explain(miner::Rig& rig, const Algorithm& algorithm, const Settings& settings) {
    try {
        return measure(rig, algorithm, measuring_time, settings);
    } catch (const Error&) {
        if (!rig.engine().is_stuck()) throw;
        return {.devices = rig.engine().devices()};
    }
}

std::string findings_text(const Findings& findings) {
    std::string text = printable(findings.title) + "\n";
    const auto add = [&](std::string_view name, std::string_view value) {
        text += fmt::format("  {:15}{}\n", name, printable(value, 400));
    };
    if (!findings.driver.empty()) add("driver", findings.driver);
    add("checks", fmt::format("{} of {} passed", findings.passed, findings.passed + findings.failures.size()));
    for (const auto& [algorithm, cause] : findings.failures) add(algorithm, "FAILED: " + cause);
    for (const auto& [algorithm, rate] : findings.rates) add(algorithm, rate);
    return text;
}

}  // namespace

u64 add_rates(std::map<size_t, Findings>& devices, const Algorithm& algorithm, const Settings& settings,
              Context& context) {
    std::vector<engine::Device> sound = miner::choose_devices(context, settings);
    std::erase_if(sound, [&](const engine::Device& device) {
        return !devices.contains(device.number) || devices.at(device.number).failures.contains(algorithm.name);
    });
    if (sound.empty()) return 0;
    const Work work = sample_work(algorithm, settings.height);
    const std::string table = work.table.label().empty() ? "" : work.table.label() + ": ";
    miner::Rig rig(context, std::move(sound));
    const Measurement result = measure_or_explain(rig, algorithm, settings);
    u64 failures = 0;
    for (size_t i = 0; i < result.devices.size(); ++i) {
        const engine::DeviceStatus& device = result.devices[i];
        devices.at(device.number).rates.emplace(algorithm.name, table + rate_text(result, i));
        if (device.state == engine::DeviceState::failed || device.wrong_hits > 0) ++failures;
    }
    return failures;
}

std::string report_text(const Findings& verifier, const std::map<size_t, Findings>& devices) {
    std::string text = fmt::format("```\n{}\n{}\n\n", version_text(), printable(os::system_name()));
    text += findings_text(verifier);
    for (const auto& [number, findings] : devices) text += findings_text(findings);
    return text + "```\n";
}

}  // namespace adit::cli
