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

}  // namespace adit::os
