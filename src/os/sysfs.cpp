#include "os/sysfs.hpp"

#include <cerrno>
#include <fstream>

namespace adit::os {

std::string word_in(const std::filesystem::path& file) {
    std::string word;
    std::ifstream(file) >> word;
    return word;
}

std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> entries;
    std::error_code gone;
    for (std::filesystem::directory_iterator entry(folder, gone), end; entry != end; entry.increment(gone))
        entries.push_back(entry->path());
    return entries;
}

std::error_code write_number(const std::filesystem::path& file, std::uint64_t number) {
    std::ofstream stream(file);
    // The driver gives its verdict when the bytes reach it.
    return stream << number << '\n' << std::flush ? std::error_code() : std::error_code(errno, std::generic_category());
}

}  // namespace adit::os
