#include "sensors/hwmon.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/bytes.hpp"
#include "core/clock.hpp"
#include "core/error.hpp"
#include "os/sysfs.hpp"
#include "os/system_files.hpp"

// The files are described in Linux's Documentation: gpu/amdgpu/thermal.rst, and ABI/testing/sysfs-driver-intel-*-hwmon.
namespace adit::sensors {
namespace {

using os::word_in;
using std::filesystem::path;
using Figure = std::optional<double> Reading::*;

/// xe has the most: up to 21 temperatures, and 3 fans.
constexpr int most_temperatures = 32;
constexpr int most_fans = 3;

std::optional<double> value_in(const path& file, double steps_per_unit) {
    // A negative number reads as a huge one.
    const std::optional<u64> steps = os::number_in(file);
    return steps ? std::optional(static_cast<double>(static_cast<i64>(*steps)) / steps_per_unit) : std::nullopt;
}

/// Null for a part that adit does not watch, such as the PCIe interface.
Figure figure_labelled(std::string_view label) {
    if (label == "edge" || label == "pkg") return &Reading::temperature_celsius;
    if (label == "junction") return &Reading::hot_spot_celsius;
    if (label == "mem" || label.starts_with("vram")) return &Reading::memory_celsius;
    return nullptr;
}

/// i915 and older amdgpu have only the core's, as the first. xe begins at the second.
Figure figure_numbered(std::string_view driver, int channel) {
    if (channel == (driver == "xe" ? 2 : 1)) return &Reading::temperature_celsius;
    return driver == "xe" && channel == 3 ? &Reading::memory_celsius : nullptr;
}

class Hwmon {
public:
    explicit Hwmon(path folder) : folder_(std::move(folder)) {
        const std::string driver = word_in(folder_ / "name");
        for (int channel = 1; channel <= most_temperatures; ++channel) {
            const std::string label = word_in(folder_ / fmt::format("temp{}_label", channel));
            if (const Figure figure = label.empty() ? figure_numbered(driver, channel) : figure_labelled(label))
                thermometers_.push_back({folder_ / fmt::format("temp{}_input", channel), figure});
        }
    }

    Reading operator()() {
        Reading reading{.watts = watts()};
        for (const auto& [file, figure] : thermometers_) {
            const std::optional<double> celsius = value_in(file, 1000);
            // Boards that have no sensor on their memory give 0 for it.
            if (celsius != 0) reading.*figure = std::max(reading.*figure, celsius);
        }
        // A fan that shares another's tachometer reads 0, so the fastest counts.
        for (int fan = 1; fan <= most_fans; ++fan)
            reading.fan_rpm = std::max(reading.fan_rpm, value_in(folder_ / fmt::format("fan{}_input", fan), 1));
        reading.fan_percent = fan_percent(reading.fan_rpm);
        return reading;
    }

private:
    struct Thermometer {
        path file;
        Figure figure;
    };

    struct EnergyCount {
        double joules;
        Clock::time_point time;
    };

    std::optional<double> fan_percent(std::optional<double> rpm) const {
        if (const auto duty = value_in(folder_ / "pwm1", 255.0 / 100)) return duty;
        const double most_rpm = value_in(folder_ / "fan1_max", 1).value_or(0);
        return rpm && most_rpm > 0 ? std::optional(std::min(100.0, 100 * *rpm / most_rpm)) : std::nullopt;
    }

    std::optional<double> watts() {
        // Depending on the chip, amdgpu gives the power as an average or as it is this instant.
        for (const char* const file : {"power1_average", "power1_input"})
            if (const auto power = value_in(folder_ / file, 1e6)) return power;

        const std::optional<EnergyCount> before = std::exchange(energy_, count_energy());
        // The count starts again when the driver does.
        if (!before || !energy_ || energy_->joules < before->joules || energy_->time == before->time) return {};
        return (energy_->joules - before->joules) / std::chrono::duration<double>(energy_->time - before->time).count();
    }

    /// The whole card's where the driver has that, and otherwise the chip's.
    std::optional<EnergyCount> count_energy() const {
        std::error_code missing;
        const char* const file = exists(folder_ / "energy1_input", missing) ? "energy1_input" : "energy2_input";
        const std::optional<double> joules = value_in(folder_ / file, 1e6);
        return joules ? std::optional(EnergyCount{*joules, Clock::now()}) : std::nullopt;
    }

    path folder_;
    std::vector<Thermometer> thermometers_;
    std::optional<EnergyCount> energy_;
};

/// Empty if there is none.
path hwmon_folder(const path& pci_device) {
    // i915 adds a folder for each tile of the chip, which has only that tile's energy.
    for (const path& folder : os::entries_of(pci_device / "hwmon"))
        if (!word_in(folder / "name").starts_with("i915_gt")) return folder;
    return {};
}

double watts_in(const path& file) {
    if (const std::optional<double> watts = value_in(file, 1e6)) return *watts;
    throw Error("the driver gives no {}", file.filename().string());
}

void write_watts(const path& file, double watts) {
    if (const std::error_code error = os::write_number(file, std::llround(watts * 1e6)))
        throw Error("{}", error == std::errc::permission_denied ? "that needs root" : error.message());
}

}  // namespace

Sensor open_hwmon(const path& pci_device) {
    const path folder = hwmon_folder(pci_device);
    return folder.empty() ? nullptr : Sensor(Hwmon(folder));
}

std::optional<Knob> open_power_cap(const path& pci_device) {
    const path folder = hwmon_folder(pci_device);
    if (folder.empty() || word_in(folder / "name") != "amdgpu") return std::nullopt;
    const path cap = folder / "power1_cap";
    // To the driver, a cap of 0 means its default.
    return Knob{.least = std::max(watts_in(folder / "power1_cap_min"), 1.0),
                .most = watts_in(folder / "power1_cap_max"),
                .usual = [=] { return watts_in(folder / "power1_cap_default"); },
                .read = [=] { return watts_in(cap); },
                .write = [=](double watts) { write_watts(cap, watts); },
                .restore =
                    [cap, before = watts_in(cap)] {
                        if (watts_in(cap) != before) write_watts(cap, before);
                    }};
}

}  // namespace adit::sensors
