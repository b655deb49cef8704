#include "sensors/nvml.hpp"

#include <array>

#include "core/error.hpp"
#include "core/shared_library.hpp"

namespace adit::sensors {
namespace {

using NvmlResult = int;    ///< nvmlReturn_t
using NvmlDevice = void*;  ///< nvmlDevice_t

constexpr NvmlResult nvml_success = 0;
constexpr int nvml_temperature_gpu = 0;

template <class... Arguments>
std::optional<double> ask_nvml(double steps_per_unit, auto* function, Arguments... arguments) {
    unsigned steps = 0;
    return function(arguments..., &steps) == nvml_success ? std::optional(steps / steps_per_unit) : std::nullopt;
}

Sensor open_nvml_card(const SharedLibrary& library, const std::string& pci_address) {
    auto* const start = library.function<NvmlResult()>("nvmlInit_v2");
    auto* const shut_down = library.function<NvmlResult()>("nvmlShutdown");
    auto* const find = library.function<NvmlResult(const char*, NvmlDevice*)>("nvmlDeviceGetHandleByPciBusId_v2");
    auto* const celsius = library.function<NvmlResult(NvmlDevice, int, unsigned*)>("nvmlDeviceGetTemperature");
    auto* const fan_percent = library.function<NvmlResult(NvmlDevice, unsigned*)>("nvmlDeviceGetFanSpeed");
    auto* const milliwatts = library.function<NvmlResult(NvmlDevice, unsigned*)>("nvmlDeviceGetPowerUsage");

    // NVML counts its users. One that found its card stays until the process ends, like the library.
    if (start() != nvml_success) return nullptr;
    NvmlDevice card = nullptr;
    if (find(pci_address.c_str(), &card) != nvml_success) {
        shut_down();
        return nullptr;
    }
    return [=] {
        return Reading{.temperature_celsius = ask_nvml(1, celsius, card, nvml_temperature_gpu),
                       .fan_percent = ask_nvml(1, fan_percent, card),
                       .watts = ask_nvml(1000, milliwatts, card)};
    };
}

}  // namespace

Sensor open_nvml(const std::string& library_name, const std::string& pci_address) {
    const auto library = SharedLibrary::open(std::array{library_name});
    try {
        return library ? open_nvml_card(*library, pci_address) : nullptr;
    } catch (const Error&) {
        return nullptr;  // It lacks a function.
    }
}

}  // namespace adit::sensors
