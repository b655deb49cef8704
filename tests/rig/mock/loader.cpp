// Preloaded, it hides this machine's own drivers, and has the rig's folder system/ stand for the system's path.
#include <algorithm>
#include <array>

#include <dlfcn.h>

#include "folder.hpp"

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" void* dlopen(const char* file, int mode) {
    static const auto real = reinterpret_cast<void* (*)(const char*, int)>(dlsym(RTLD_NEXT, "dlopen"));
    const std::string path = file != nullptr ? file : "";
    const std::string name = path.substr(path.rfind('/') + 1);
    constexpr std::array drivers{"libcuda.", "libnvrtc", "libnvidia-", "libOpenCL."};
    if (std::ranges::none_of(drivers, [&](const char* start) { return name.starts_with(start); }))
        return real(file, mode);
    if (name != path) return path.starts_with(adit::mock::path_of("")) ? real(file, mode) : nullptr;
    void* const loaded = real(file, mode | RTLD_NOLOAD);
    return loaded != nullptr ? loaded : real(adit::mock::path_of("system/" + name).c_str(), mode);
}
