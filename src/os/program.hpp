#pragma once

#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

// How the program begins, restarts and ends. None of this is for the library, whose process is not its own.
namespace adit::os {

/// The program's name and its arguments, in UTF-8.
using Arguments = std::vector<std::string>;

/// Readies the process. It is the first thing for main() to call, with what main() was given.
Arguments begin_program(int count, char** arguments);

/// Makes restart() possible. Call it before any driver is opened.
///
/// On Linux there is nothing to do. On Windows a process cannot be replaced, so this one runs the same command line in
/// another, and again after each restart(), and then gives the status to end with. In those others it gives nothing.
std::optional<int> allow_restarts();

/// Ends this process, and runs the same program in its place with one more variable in its environment. Whoever
/// started the program goes on waiting for it. It returns only if that fails.
std::error_code restart(Arguments arguments, const std::string& variable, const std::string& value);

/// Ends the process without running exit handlers, which may wait for a driver that hangs.
[[noreturn]] void end_at_once(int status);

/// Waits for a key if the program has a window to itself, as after a double click, which would close before an error
/// can be read. It does not after Ctrl-C.
void keep_window_open();

/// Keeps the machine from going to sleep until the result is released. The display may still go dark. Only Windows
/// sleeps unless it is told otherwise, so on Linux this does nothing.
[[nodiscard]] std::shared_ptr<void> stay_awake(const std::string& reason);

}  // namespace adit::os
