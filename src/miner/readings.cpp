#include "miner/readings.hpp"

#include <deque>

#include <fmt/ranges.h>

#include "core/text.hpp"
#include "sensors/card_sensor.hpp"

namespace adit::miner {

std::string readings_text(const sensors::Reading& reading) {
    std::vector<std::string> parts;
    if (reading.temperature_celsius) parts.push_back(fmt::format("{:.0f} C", *reading.temperature_celsius));
    if (reading.memory_celsius) parts.push_back(fmt::format("memory {:.0f} C", *reading.memory_celsius));
    if (reading.hot_spot_celsius) parts.push_back(fmt::format("hot spot {:.0f} C", *reading.hot_spot_celsius));
    if (reading.fan_percent) parts.push_back(fmt::format("fan {:.0f}%", *reading.fan_percent));
    if (!reading.fan_percent && reading.fan_rpm) parts.push_back(fmt::format("fan {:.0f} rpm", *reading.fan_rpm));
    if (reading.watts) parts.push_back(fmt::format("{:.0f} W", *reading.watts));
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string efficiency_text(double hashes_per_second, double watts) {
    std::string text = format_rate(hashes_per_second / watts);
    text.back() = 'J';  // In place of the s of H/s.
    return text;
}

std::vector<sensors::Reading> read_sensors(std::span<const std::string> pci_addresses) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    std::deque<std::optional<sensors::Sampler>> samplers(pci_addresses.size());
    for (size_t i = 0; i < samplers.size(); ++i)
        if (const sensors::Sensor sensor = sensors::card_sensor(pci_addresses[i]))
            samplers[i].emplace(sensor, engine::Seconds(60));
    std::vector<sensors::Reading> readings;
    for (const auto& sampler : samplers) {
        if (sampler) sampler->await_first(deadline);
        readings.push_back(sampler ? sampler->latest() : sensors::Reading());
    }
    return readings;
}

}  // namespace adit::miner
