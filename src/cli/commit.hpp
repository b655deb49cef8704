#pragma once

#include <string_view>

namespace adit::cli {

/// The commit that the program was built from, or nothing if that is not known. The build generates its definition.
std::string_view built_commit();

}  // namespace adit::cli
