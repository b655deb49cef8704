#pragma once

#include <filesystem>

#include "sensors/knob.hpp"
#include "sensors/sensor.hpp"

namespace adit::sensors {

/// The sensors that Linux shows in the folder of a PCI device, as amdgpu, i915 and xe do. Null if there are none.
/// Intel's drivers count energy, so their first reading has no watts.
Sensor open_hwmon(const std::filesystem::path& pci_device);

/// A Radeon's power limit, or nothing for another card. Throws Error if the driver offers none.
std::optional<Knob> open_power_cap(const std::filesystem::path& pci_device);

}  // namespace adit::sensors
