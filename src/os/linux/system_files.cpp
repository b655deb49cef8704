#include "os/system_files.hpp"

namespace adit::os {

const std::string_view pci_devices_folder = "/sys/bus/pci/devices";

}  // namespace adit::os
