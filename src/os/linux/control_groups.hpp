#pragma once

#include <filesystem>
#include <vector>

namespace adit::os {

/// The folders of this process's version 2 control group and of its ancestors, all of whose limits apply.
std::vector<std::filesystem::path> control_groups();

}  // namespace adit::os
