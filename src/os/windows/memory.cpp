#include "os/memory.hpp"

#include <algorithm>

#include "os/windows/api.hpp"

namespace adit::os {
namespace {

/// The right to lock pages in memory is off in each new process, even for a user who has been given it.
bool turn_on_large_pages() {
    HANDLE token = nullptr;
    if (GetLargePageMinimum() == 0 || !OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_PRIVILEGES, &token))
        return false;
    const Handle owner(token);
    TOKEN_PRIVILEGES wanted{.PrivilegeCount = 1, .Privileges = {{.Attributes = SE_PRIVILEGE_ENABLED}}};
    // For a user without the right, the last call succeeds and leaves an error.
    return LookupPrivilegeValueW(nullptr, L"SeLockMemoryPrivilege", &wanted.Privileges[0].Luid) &&
           AdjustTokenPrivileges(token, FALSE, &wanted, 0, nullptr, nullptr) && GetLastError() == ERROR_SUCCESS;
}

Mapping allocate(std::uint64_t bytes, std::uint64_t page_bytes, DWORD kind) {
    const std::uint64_t whole_pages = (std::max<std::uint64_t>(bytes, 1) + page_bytes - 1) / page_bytes * page_bytes;
    auto* const start =
        static_cast<std::uint8_t*>(VirtualAlloc(nullptr, whole_pages, MEM_RESERVE | MEM_COMMIT | kind, PAGE_READWRITE));
    return start != nullptr ? Mapping{{start, whole_pages}, start} : Mapping();
}

MEMORYSTATUSEX memory_status() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status;
}

}  // namespace

Mapping map_large(std::uint64_t bytes) {
    static const bool may_use_large_pages = turn_on_large_pages();
    // They run out when the machine's memory has been cut up by long use.
    const Mapping large = may_use_large_pages ? allocate(bytes, GetLargePageMinimum(), MEM_LARGE_PAGES) : Mapping();
    return large.whole.empty() ? allocate(bytes, 4096, 0) : large;
}

void unmap(const Mapping& mapping) {
    if (!mapping.whole.empty()) VirtualFree(mapping.whole.data(), 0, MEM_RELEASE);
}

std::uint64_t installed_memory() {
    return memory_status().ullTotalPhys;
}

std::uint64_t available_memory() {
    // Windows promises no more than memory and the paging file hold together, and cards' buffers count against that.
    const MEMORYSTATUSEX status = memory_status();
    return std::min(status.ullAvailPhys, status.ullAvailPageFile);
}

}  // namespace adit::os
