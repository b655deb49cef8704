#include "sensors/card_sensor.hpp"

#include "sensors/hwmon.hpp"
#include "sensors/nvml.hpp"

namespace adit::sensors {
namespace {

/// Starting NVML costs far more than a reading.
constexpr unsigned readings_per_attempt = 60;

Sensor open_card(const std::string& pci_address, const Sources& sources) {
    Sensor hwmon = open_hwmon(sources.pci_devices / pci_address);
    return hwmon ? std::move(hwmon) : open_nvml(sources.nvml_library, pci_address);
}

}  // namespace

Sensor card_sensor(const std::string& pci_address, const Sources& sources) {
    if (pci_address.empty()) return nullptr;
    // A silent card is looked for again, since nothing else keeps it from overheating. Its driver may have been late,
    // or the card may have come back under a new folder or handle.
    return [pci_address, sources, opened = Sensor(), silences = 0U]() mutable {
        Reading reading = opened ? opened() : Reading();
        if (reading == Reading() && silences++ % readings_per_attempt == 0) {
            if (Sensor found = open_card(pci_address, sources)) {
                opened = std::move(found);
                reading = opened();
            }
        }
        if (reading != Reading()) silences = 0;
        return reading;
    };
}

}  // namespace adit::sensors
