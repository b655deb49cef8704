#pragma once

#include "os/child.hpp"
#include "os/windows/api.hpp"

namespace adit::os {

/// A process to start. It gets only the handles that are named here.
struct Spawn {
    std::wstring program;
    std::wstring command_line;
    Variables variables;
    bool shares_input = false;  ///< Otherwise it has the null device.
    bool shares_output = false;
    HANDLE extra = nullptr;  ///< It must be inheritable, and has the same value there.
    HANDLE job = nullptr;

    /// Gives the process. Throws std::system_error.
    Handle start() &&;
};

/// A copy that a Spawn can hand on. Null if `handle` is not open.
Handle inheritable(HANDLE handle);

}  // namespace adit::os
