#include "sensors/hwmon.hpp"

#include "core/bytes.hpp"
#include "os/system_files.hpp"

namespace adit::sensors {
namespace {

std::optional<double> value_in(const std::filesystem::path& file, double steps_per_unit) {
    // A negative number reads as a huge one.
    const std::optional<u64> steps = os::number_in(file);
    return steps ? std::optional(static_cast<double>(static_cast<i64>(*steps)) / steps_per_unit) : std::nullopt;
}

Reading read_hwmon(const std::filesystem::path& folder) {
    // Depending on the chip, amdgpu gives the power as an average or as it is this instant.
    const std::optional<double> mean_watts = value_in(folder / "power1_average", 1e6);
    return {.temperature_celsius = value_in(folder / "temp1_input", 1000),
            .fan_percent = value_in(folder / "pwm1", 255.0 / 100),
            .watts = mean_watts ? mean_watts : value_in(folder / "power1_input", 1e6)};
}

}  // namespace

Sensor open_hwmon(const std::filesystem::path& pci_device) {
    std::error_code missing;
    const std::filesystem::directory_iterator first(pci_device / "hwmon", missing);
    if (first == std::filesystem::directory_iterator()) return nullptr;
    return [folder = first->path()] { return read_hwmon(folder); };
}

}  // namespace adit::sensors
