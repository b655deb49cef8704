#pragma once

#include <filesystem>
#include <optional>

#include "core/bytes.hpp"

/// Reads what Linux says of the machine in /proc and /sys.
namespace adit {

/// The number after the word `key` in a file, or the number that the file begins with if `key` is empty.
std::optional<u64> number_in(const std::filesystem::path& path, std::string_view key = {});

/// The folders of this process's version 2 control group and of its ancestors, all of whose limits apply.
std::vector<std::filesystem::path> control_groups();

}  // namespace adit
