#include "os/process.hpp"

#include <array>
#include <bit>
#include <ctime>
#include <limits>

#include "os/child.hpp"
#include "os/windows/api.hpp"

namespace adit::os {

std::optional<std::string> environment(const char* name) {
    std::wstring value(UNICODE_STRING_MAX_CHARS, L'\0');
    const std::wstring wide_name = wide(name);
    SetLastError(ERROR_SUCCESS);
    value.resize(GetEnvironmentVariableW(wide_name.c_str(), value.data(), UNICODE_STRING_MAX_CHARS));
    if (value.empty() && GetLastError() == ERROR_ENVVAR_NOT_FOUND) return std::nullopt;
    return narrow(value);
}

std::filesystem::path program_directory() {
    return std::filesystem::path(own_program()).parent_path();
}

std::filesystem::path cache_directory() {
    const std::filesystem::path local = environment("LOCALAPPDATA").value_or("");
    return local.is_absolute() ? local / "adit" : std::filesystem::path();
}

std::string machine_name() {
    std::array<wchar_t, 256> name{};
    DWORD room = name.size();
    GetComputerNameExW(ComputerNameDnsHostname, name.data(), &room);
    return narrow(name.data());
}

std::uint64_t open_file_limit() {
    return std::numeric_limits<std::uint64_t>::max();
}

void raise_open_file_limit(std::uint64_t /*wanted*/) {}

std::chrono::duration<double> processor_time() {
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
    return Ticks(std::bit_cast<std::int64_t>(kernel) + std::bit_cast<std::int64_t>(user));
}

std::string local_time(const char* format) {
    const std::time_t time = std::time(nullptr);
    std::tm parts{};
    localtime_s(&parts, &time);
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

}  // namespace adit::os
