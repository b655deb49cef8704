#pragma once

#include "miner/ledger.hpp"

namespace adit::miner {

/// The lines of a table with a row for each device, and one for all. `rates` go with `devices`. It has no column
/// without a figure, and only the sensors that `sensor_level` asks for.
std::vector<std::string> device_table(std::span<const engine::DeviceStatus> devices,
                                      std::span<const std::optional<double>> rates, const PoolStatus& pool,
                                      u32 sensor_level);

}  // namespace adit::miner
