#pragma once

#include <string>

namespace adit::os {

/// "Ubuntu 20.04.6 LTS, Linux 5.15.0-hiveos, x86_64". It does not name the machine.
std::string system_name();

}  // namespace adit::os
