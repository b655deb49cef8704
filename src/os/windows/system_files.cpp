#include "os/system_files.hpp"

namespace adit::os {

const std::string_view pci_devices_folder = "<none>";

}  // namespace adit::os
