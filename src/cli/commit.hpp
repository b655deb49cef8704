#pragma once

#include <string>
#include <string_view>

namespace adit::cli {

/// The commit that the program was built from, or nothing if that is not known. The build generates its definition.
std::string_view built_commit();

/// "adit 0.1.0 (commit 86094d5)"
inline std::string version_text() {
    const std::string commit(built_commit());
    return "adit " ADIT_VERSION + (commit.empty() ? "" : " (commit " + commit + ")");
}

}  // namespace adit::cli
