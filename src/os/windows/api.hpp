#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include <windows.h>

// What every file of this folder needs. Text is UTF-8 in adit and UTF-16 in Windows.
namespace adit::os {

/// The unit of Windows' times.
using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;

std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

/// Of the last call that failed on this thread.
std::error_code last_error();

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Takes what a call has opened. Throws std::system_error if it has failed, in either way that Windows has to say so.
Handle opened(HANDLE handle);

/// Throws std::system_error unless the call has succeeded.
void require(BOOL success);

bool is_console(HANDLE handle);

/// Text under HKEY_LOCAL_MACHINE. Empty if it is not there.
std::string machine_setting(const wchar_t* key, const wchar_t* name);

/// Major, minor and build, which GetVersionEx() hides from a program that has no manifest.
RTL_OSVERSIONINFOW windows_version();

}  // namespace adit::os
