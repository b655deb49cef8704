#include "os/system_name.hpp"

#include <fstream>

#include <sys/utsname.h>

namespace adit::os {

std::string system_name() {
    std::string name;
    std::ifstream release("/etc/os-release");
    constexpr std::string_view key = "PRETTY_NAME=";
    for (std::string line; std::getline(release, line);)
        if (line.starts_with(key)) name = line.substr(key.size()) + ", ";
    std::erase(name, '"');
    utsname kernel{};
    uname(&kernel);
    return name + kernel.sysname + " " + kernel.release + ", " + kernel.machine;
}

}  // namespace adit::os
