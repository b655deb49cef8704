#pragma once

#include "config/options.hpp"

namespace adit::config {

bool names_pool(const Argument& argument);

/// Makes the list of pools from the arguments or, where they name none, applies them to every pool of the file. Throws
/// InputError.
void set_pools(std::span<const Argument> arguments, Settings& settings);

}  // namespace adit::config
