#include "os/system_name.hpp"

#include "os/libraries.hpp"
#include "os/windows/api.hpp"

namespace adit::os {

std::string system_name() {
    constexpr DWORD first_build_of_11 = 22000;
    const RTL_OSVERSIONINFOW version = windows_version();
    const DWORD release = version.dwBuildNumber >= first_build_of_11 ? 11 : version.dwMajorVersion;
    std::string name = "Windows " + std::to_string(release) + ", build " + std::to_string(version.dwBuildNumber);
    if (void* const wine_version = symbol_in(open_library("ntdll.dll"), "wine_get_version"))
        name.append(", Wine ").append(reinterpret_cast<const char* (*)()>(wine_version)());
    return name + ", x86_64";
}

}  // namespace adit::os
