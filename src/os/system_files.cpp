#include "os/system_files.hpp"

#include <fstream>

namespace adit::os {

std::optional<std::uint64_t> number_in(const std::filesystem::path& path, std::string_view key) {
    std::ifstream file(path);
    for (std::string word; word != key && file >> word;) {
    }
    std::uint64_t number = 0;
    return file >> number ? std::optional(number) : std::nullopt;
}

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
