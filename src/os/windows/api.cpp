#include "os/windows/api.hpp"

#include <array>

#include "os/libraries.hpp"

namespace adit::os {

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): the size goes along.
std::wstring wide(std::string_view text) {
    std::wstring result(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, result.data(), size));
    return result;
}

std::string narrow(std::wstring_view text) {
    std::string result(3 * text.size(), '\0');
    const auto size = static_cast<int>(text.size());
    result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, result.data(), 3 * size, nullptr, nullptr));
    return result;
}
// NOLINTEND(bugprone-suspicious-stringview-data-usage)

std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

Handle opened(HANDLE handle) {
    require(handle != nullptr && handle != INVALID_HANDLE_VALUE);  // NOLINT(performance-no-int-to-ptr)
    return Handle(handle);
}

void require(BOOL success) {
    if (!success) throw std::system_error(last_error());
}

bool is_console(HANDLE handle) {
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) != 0;
}

std::string machine_setting(const wchar_t* key, const wchar_t* name) {
    std::array<wchar_t, 256> text{};
    DWORD bytes = sizeof text;
    const LSTATUS error = RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &bytes);
    return error == ERROR_SUCCESS ? narrow(text.data()) : "";
}

RTL_OSVERSIONINFOW windows_version() {
    RTL_OSVERSIONINFOW version{.dwOSVersionInfoSize = sizeof version};
    reinterpret_cast<LONG (*)(RTL_OSVERSIONINFOW*)>(symbol_in(open_library("ntdll.dll"), "RtlGetVersion"))(&version);
    return version;
}

}  // namespace adit::os
