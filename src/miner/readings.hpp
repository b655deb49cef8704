#pragma once

#include <string>

#include "engine/device.hpp"

namespace adit::miner {

/// "61 C, fan 55%, 220 W", less what is missing.
std::string readings_text(const sensors::Reading& reading);

/// "412.5 kH/J"
std::string efficiency_text(double hashes_per_second, double watts);

/// One reading for each address. A driver that takes more than a few seconds gives an empty one.
std::vector<sensors::Reading> read_sensors(std::span<const std::string> pci_addresses);

}  // namespace adit::miner
