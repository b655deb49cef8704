#include "sensors/nvml.hpp"

#include <array>

#include "core/bytes.hpp"
#include "core/error.hpp"

namespace adit::sensors {
namespace {

constexpr int nvml_temperature_gpu = 0;
constexpr unsigned nvml_field_memory_temperature = 82;

/// nvmlFieldValue_t
struct NvmlField {
    unsigned id = 0;
    unsigned scope = 0;
    i64 timestamp = 0;
    i64 latency = 0;
    int type = 0;
    NvmlResult result = -1;
    std::array<u8, 8> value{};
};
static_assert(sizeof(NvmlField) == 40);

using GetFields = NvmlResult(NvmlDevice, int, NvmlField*);

std::optional<double> number_in(const NvmlField& field) {
    const u8* const value = field.value.data();
    switch (field.type) {  // nvmlValueType_t
        case 0:
            return load<double>(value);
        case 1:
            return load<u32>(value);
        case 2:
            return static_cast<double>(load<unsigned long>(value));
        case 3:
            return static_cast<double>(load<u64>(value));
        case 4:
            return static_cast<double>(load<i64>(value));
        case 5:
            return load<int>(value);
        case 6:
            return load<unsigned short>(value);
        default:
            return std::nullopt;
    }
}

/// Null with a driver that is too old for it, which costs only the memory's temperature.
GetFields* find_get_fields(const SharedLibrary& library) {
    try {
        return library.function<GetFields>("nvmlDeviceGetFieldValues");
    } catch (const Error&) {
        return nullptr;
    }
}

std::optional<double> ask_memory_celsius(GetFields* get_fields, NvmlDevice card) {
    NvmlField field{.id = nvml_field_memory_temperature};
    if (get_fields == nullptr || get_fields(card, 1, &field) != nvml_success || field.result != nvml_success) return {};
    const std::optional<double> celsius = number_in(field);
    return celsius != 0 ? celsius : std::nullopt;  // No sensor, as in hwmon.
}

template <class... Arguments>
std::optional<double> ask_nvml(double steps_per_unit, auto* function, Arguments... arguments) {
    unsigned steps = 0;
    return function(arguments..., &steps) == nvml_success ? std::optional(steps / steps_per_unit) : std::nullopt;
}

Sensor sensor_of(const SharedLibrary& library, NvmlDevice card) {
    auto* const celsius = library.function<NvmlResult(NvmlDevice, int, unsigned*)>("nvmlDeviceGetTemperature");
    auto* const fan_percent = library.function<NvmlResult(NvmlDevice, unsigned*)>("nvmlDeviceGetFanSpeed");
    auto* const milliwatts = library.function<NvmlResult(NvmlDevice, unsigned*)>("nvmlDeviceGetPowerUsage");
    auto* const get_fields = find_get_fields(library);
    return [=] {
        return Reading{.temperature_celsius = ask_nvml(1, celsius, card, nvml_temperature_gpu),
                       .fan_percent = ask_nvml(1, fan_percent, card),
                       .watts = ask_nvml(1000, milliwatts, card),
                       .memory_celsius = ask_memory_celsius(get_fields, card)};
    };
}

}  // namespace

std::optional<NvmlCard> find_nvml_card(const std::string& library_name, const std::string& pci_address) {
    const auto library = SharedLibrary::open(std::array{library_name});
    if (!library) return std::nullopt;
    auto* const start = library->function<NvmlResult()>("nvmlInit_v2");
    auto* const shut_down = library->function<NvmlResult()>("nvmlShutdown");
    auto* const find = library->function<NvmlResult(const char*, NvmlDevice*)>("nvmlDeviceGetHandleByPciBusId_v2");

    // NVML counts its users. One that found its card stays until the process ends, like the library.
    if (start() != nvml_success) return std::nullopt;
    NvmlCard card{*library};
    if (find(pci_address.c_str(), &card.device) == nvml_success) return card;
    shut_down();
    return std::nullopt;
}

Sensor open_nvml(const std::string& library_name, const std::string& pci_address) try {
    const std::optional<NvmlCard> card = find_nvml_card(library_name, pci_address);
    return card ? sensor_of(card->library, card->device) : nullptr;
} catch (const Error&) {
    return nullptr;  // It lacks a function.
}

}  // namespace adit::sensors
