#include "os/linux/control_groups.hpp"

#include <fstream>

namespace adit::os {

std::vector<std::filesystem::path> control_groups() {
    std::vector<std::filesystem::path> folders;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        if (!line.starts_with("0::/")) continue;
        for (std::filesystem::path group = line.substr(4);; group = group.parent_path()) {
            folders.push_back("/sys/fs/cgroup" / group);
            if (group.empty()) break;
        }
    }
    return folders;
}

}  // namespace adit::os
