#include "sensors/card_sensor.hpp"

#include "sensors/hwmon.hpp"
#include "sensors/nvml.hpp"

namespace adit::sensors {
namespace {

/// Starting NVML costs far more than a reading.
constexpr unsigned readings_per_attempt = 60;

}  // namespace

Sensor card_sensor(const std::string& pci_address, const Sources& sources) {
    if (pci_address.empty()) return nullptr;
    // A driver that does not answer at first is asked again, since without it no card is kept from overheating.
    return [pci_address, sources, opened = Sensor(), readings = 0U]() mutable {
        if (!opened && readings++ % readings_per_attempt == 0) {
            opened = open_hwmon(sources.pci_devices / pci_address);
            if (!opened) opened = open_nvml(sources.nvml_library, pci_address);
        }
        return opened ? opened() : Reading();
    };
}

}  // namespace adit::sensors
