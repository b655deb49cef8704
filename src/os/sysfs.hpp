#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

/// The files through which Linux's drivers show and take settings. Other systems have none, so nothing is found there.
namespace adit::os {

/// Empty if the file cannot be read.
std::string word_in(const std::filesystem::path& file);

std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

std::error_code write_number(const std::filesystem::path& file, std::uint64_t number);

}  // namespace adit::os
