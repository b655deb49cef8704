#include "os/process.hpp"

#include <array>
#include <cstdlib>
#include <ctime>
#include <limits>

#include <sys/resource.h>
#include <unistd.h>

namespace adit::os {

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

void raise_open_file_limit(std::uint64_t wanted) {
    rlimit files{};
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= wanted) return;
    files.rlim_cur = wanted < files.rlim_max ? wanted : files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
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

}  // namespace adit::os
