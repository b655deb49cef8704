#pragma once

#include <string>

#include "sensors/sensor.hpp"

namespace adit::sensors {

/// A card's sensors through NVIDIA's management library. Null if the library is missing or does not know the card.
/// NVML has no hot spot to give.
Sensor open_nvml(const std::string& library_name, const std::string& pci_address);

}  // namespace adit::sensors
