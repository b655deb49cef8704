#pragma once

#include <filesystem>
#include <string>

#include "os/libraries.hpp"
#include "os/system_files.hpp"
#include "sensors/sensor.hpp"

namespace adit::sensors {

struct Sources {
    std::filesystem::path pci_devices = os::pci_devices_folder;
    std::string nvml_library = os::nvml_library();
};

/// The sensors of the card at an address such as 0000:01:00.0, or null for no address. No driver is called before the
/// first reading.
Sensor card_sensor(const std::string& pci_address, const Sources& sources = {});

}  // namespace adit::sensors
