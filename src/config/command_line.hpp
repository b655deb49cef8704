#pragma once

#include <filesystem>
#include <span>

#include "config/settings.hpp"

namespace adit::config {

/// Reads the words after the program's name, and any configuration file. `default_config` is read, if it exists, when
/// the words ask to mine and name neither a pool nor a file. Throws an InputError, which never holds a password.
Settings parse_command_line(std::span<const std::string_view> words, const std::filesystem::path& default_config = {});

/// The settings as their files are now, or nothing if none has changed. Throws as above.
std::optional<Settings> read_again(const Origin& origin);

}  // namespace adit::config
