#pragma once

#include <string>

#include "config/settings.hpp"

namespace adit::config {

std::string_view name_of(Command command);

/// What the command does, in a line.
std::string_view summary_of(Command command);

/// Throws an InputError that says what the user may have meant.
Command find_command(std::string_view name);

/// The commands and the usual options of mining.
std::string general_help();

std::string help_for(Command command);

}  // namespace adit::config
