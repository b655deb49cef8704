#include "os/windows/spawn.hpp"

#include <array>

namespace adit::os {
namespace {

/// Windows wants the variables in this order, and takes names that differ only in case for the same.
struct IgnoringCase {
    bool operator()(const std::wstring& a, const std::wstring& b) const {
        return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_LESS_THAN;
    }
};

std::wstring environment_block(const Variables& variables) {
    std::map<std::wstring, std::wstring, IgnoringCase> all;
    for (const auto& [name, value] : variables) all.emplace(wide(name), wide(value));
    const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> own(GetEnvironmentStringsW(),
                                                                           FreeEnvironmentStringsW);
    require(own != nullptr);
    for (std::wstring_view entry = own.get(); !entry.empty(); entry = entry.data() + entry.size() + 1) {
        // The name of a drive's working folder begins with the sign.
        if (const size_t sign = entry.find(L'=', 1); sign != std::wstring_view::npos)
            all.emplace(entry.substr(0, sign), entry.substr(sign + 1));
    }
    std::wstring block;
    for (const auto& [name, value] : all) block.append(name).append(L"=").append(value).push_back(L'\0');
    return block + L'\0';
}

Handle stream_for_child(DWORD stream, bool is_shared) {
    if (Handle own = is_shared ? inheritable(GetStdHandle(stream)) : nullptr) return own;
    const Handle nothing = opened(CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                              nullptr, OPEN_EXISTING, 0, nullptr));
    return inheritable(nothing.get());
}

}  // namespace

Handle inheritable(HANDLE handle) {
    HANDLE copy = nullptr;
    // The value for no handle also means this process.
    if (handle != GetCurrentProcess())
        DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return Handle(copy);
}

Handle Spawn::start() && {
    const std::array streams{stream_for_child(STD_INPUT_HANDLE, shares_input),
                             stream_for_child(STD_OUTPUT_HANDLE, shares_output),
                             stream_for_child(STD_ERROR_HANDLE, shares_output)};
    // Sockets are inheritable, so without this list a child would keep the API's port.
    std::vector<HANDLE> handles{streams[0].get(), streams[1].get(), streams[2].get(), extra};
    std::erase(handles, nullptr);
    SIZE_T bytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
    std::vector<std::byte> room(bytes);
    auto* const attributes = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data());
    require(InitializeProcThreadAttributeList(attributes, 1, 0, &bytes));
    const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> owner(
        attributes, DeleteProcThreadAttributeList);
    require(UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                      static_cast<void*>(handles.data()), handles.size() * sizeof(HANDLE), nullptr,
                                      nullptr));

    STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof start,
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = streams[0].get(),
                                         .hStdOutput = streams[1].get(),
                                         .hStdError = streams[2].get()},
                         .lpAttributeList = attributes};
    PROCESS_INFORMATION started{};
    require(CreateProcessW(program.c_str(), command_line.data(), nullptr, nullptr, TRUE,
                           CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                           environment_block(variables).data(), nullptr, &start.StartupInfo, &started));
    if (job != nullptr) AssignProcessToJobObject(job, started.hProcess);
    ResumeThread(Handle(started.hThread).get());
    return Handle(started.hProcess);
}

}  // namespace adit::os
