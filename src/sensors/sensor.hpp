#pragma once

#include <functional>
#include <optional>

/// Reads the sensors of cards. Only a CardControl changes a clock, a power limit or a fan.
namespace adit::sensors {

/// Each is missing where the card has no such sensor or its driver gave an error.
struct Reading {
    std::optional<double> temperature_celsius;
    std::optional<double> fan_percent;
    std::optional<double> watts;
    std::optional<double> memory_celsius;    ///< Of the hottest part, where the driver has several.
    std::optional<double> hot_spot_celsius;  ///< Only amdgpu has it.
    std::optional<double> fan_rpm;           ///< Of the fastest fan. Most of Intel's cards have no other figure.

    bool operator==(const Reading&) const = default;
};

/// One thread at a time calls it. It does not throw, but blocks for as long as its driver does.
using Sensor = std::function<Reading()>;

}  // namespace adit::sensors
