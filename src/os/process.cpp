#include "os/process.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <limits>
#include <vector>

#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

namespace adit::os {
namespace {

/// Drivers keep a card's memory for as long as their files are open.
void close_files_on_exec() {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", ignored))
        if (const int descriptor = std::stoi(entry.path().filename()); descriptor > STDERR_FILENO)
            fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

}  // namespace

std::optional<std::string> environment(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

std::filesystem::path program_directory() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

std::filesystem::path cache_directory() {
    // The XDG specification has relative paths ignored.
    if (const std::filesystem::path cache = environment("XDG_CACHE_HOME").value_or(""); cache.is_absolute())
        return cache / "adit";
    if (const std::filesystem::path home = environment("HOME").value_or(""); home.is_absolute())
        return home / ".cache/adit";
    return {};
}

std::string machine_name() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

std::uint64_t open_file_limit() {
    rlimit files{};
    return getrlimit(RLIMIT_NOFILE, &files) == 0 ? files.rlim_cur : std::numeric_limits<std::uint64_t>::max();
}

std::chrono::duration<double> processor_time() {
    return std::chrono::duration<double>(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

std::string local_time(const char* format) {
    const std::time_t time = std::time(nullptr);
    std::tm parts{};
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, localtime_r(&time, &parts))};
}

std::error_code restart(char** arguments, const std::string& variable, const std::string& value) {
    // Other threads may be reading the environment, so it is copied and not changed.
    const std::string prefix = variable + "=";
    std::string entry = prefix + value;
    std::vector<char*> entries{entry.data()};
    for (char** other = environ; *other != nullptr; ++other)
        if (!std::string_view(*other).starts_with(prefix)) entries.push_back(*other);
    entries.push_back(nullptr);

    close_files_on_exec();
    // The path that this process was started by. /proc/self/exe would rename it to "exe".
    const auto* const path = reinterpret_cast<const char*>(getauxval(AT_EXECFN));  // NOLINT(performance-no-int-to-ptr)
    execve(path, arguments, entries.data());
    return {errno, std::generic_category()};
}

}  // namespace adit::os
