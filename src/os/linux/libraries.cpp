#include "os/libraries.hpp"

#include <filesystem>

#include <dlfcn.h>

#include "os/process.hpp"

namespace adit::os {
namespace {

std::vector<std::filesystem::path> nvrtc_folders() {
    std::vector<std::filesystem::path> folders;
    if (const std::filesystem::path own = program_directory(); !own.empty()) folders = {own, own / "lib"};
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/usr/local", error), end; entry != end; entry.increment(error))
        if (entry->path().filename().string().starts_with("cuda")) folders.push_back(entry->path() / "lib64");
    return folders;
}

}  // namespace

void* open_library(const std::string& name) {
    return dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
}

void* symbol_in(void* library, const char* name) {
    return dlsym(library, name);
}

std::vector<std::string> cuda_libraries() {
    return {"libcuda.so.1"};
}

std::vector<std::string> nvrtc_libraries(int major_version) {
    const std::string name = "libnvrtc.so." + std::to_string(major_version);
    // The bare name comes first: once a library has been opened by its path, its name means that one.
    std::vector<std::string> names{name};
    for (const std::filesystem::path& folder : nvrtc_folders())
        if (std::error_code unknown; exists(folder / name, unknown)) names.push_back(folder / name);
    return names;
}

std::string nvrtc_builtins_library(const std::string& nvrtc, int major_version, int minor_version) {
    return std::filesystem::path(nvrtc).replace_filename("libnvrtc-builtins.so." + std::to_string(major_version) + "." +
                                                         std::to_string(minor_version));
}

std::vector<std::string> opencl_libraries() {
    return {"libOpenCL.so.1", "libOpenCL.so"};
}

std::string nvml_library() {
    return "libnvidia-ml.so.1";
}

}  // namespace adit::os
