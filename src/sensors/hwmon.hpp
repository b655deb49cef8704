#pragma once

#include <filesystem>

#include "sensors/sensor.hpp"

namespace adit::sensors {

/// The sensors that Linux shows in the folder of a PCI device, as amdgpu does. Null if there are none.
Sensor open_hwmon(const std::filesystem::path& pci_device);

}  // namespace adit::sensors
