#pragma once

#include <string>

#include "core/shared_library.hpp"
#include "sensors/sensor.hpp"

namespace adit::sensors {

using NvmlResult = int;    ///< nvmlReturn_t
using NvmlDevice = void*;  ///< nvmlDevice_t

inline constexpr NvmlResult nvml_success = 0;

struct NvmlCard {
    SharedLibrary library;
    NvmlDevice device = nullptr;
};

/// Nothing if the library is missing or does not know the card. Throws Error if it lacks a function.
std::optional<NvmlCard> find_nvml_card(const std::string& library_name, const std::string& pci_address);

/// A card's sensors through NVIDIA's management library. Null if the library is missing or does not know the card.
/// NVML has no hot spot to give.
Sensor open_nvml(const std::string& library_name, const std::string& pci_address);

}  // namespace adit::sensors
