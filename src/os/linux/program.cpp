#include "os/program.hpp"

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include <fcntl.h>
#include <unistd.h>

#include "os/child.hpp"
#include "os/linux/command.hpp"

namespace adit::os {
namespace {

/// Drivers keep a card's memory for as long as their files are open.
void close_files_on_exec() {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", ignored))
        if (const int descriptor = std::stoi(entry.path().filename()); descriptor > STDERR_FILENO)
            fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

/// Opens the null device in place of a standard stream that is closed, so that no socket takes its place and gets the
/// log.
void fill_standard_streams() {
    // Each is opened the wrong way round, so that using it still fails.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

}  // namespace

Arguments begin_program(int count, char** arguments) {
    fill_standard_streams();
    return {arguments, arguments + count};
}

std::optional<int> allow_restarts() {
    return std::nullopt;
}

std::error_code restart(Arguments arguments, const std::string& variable, const std::string& value) {
    // Other threads may be reading the environment, so it is copied and not changed.
    std::vector<std::string> entries = environment_with({{variable, value}});
    close_files_on_exec();
    // Through /proc/self/exe it would be renamed to "exe".
    execve(own_program().c_str(), pointers_to(arguments).data(), pointers_to(entries).data());
    return {errno, std::generic_category()};
}

void end_at_once(int status) {
    std::_Exit(status);
}

void keep_window_open() {}

std::shared_ptr<void> stay_awake(const std::string&) {
    return nullptr;
}

}  // namespace adit::os
