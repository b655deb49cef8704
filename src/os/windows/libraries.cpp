#include "os/libraries.hpp"

#include <filesystem>
#include <sstream>

#include "os/process.hpp"
#include "os/windows/api.hpp"

namespace adit::os {
namespace {

std::vector<std::filesystem::path> nvrtc_folders() {
    const std::filesystem::path own = program_directory();
    std::vector<std::filesystem::path> folders{own, own / "lib"};
    std::istringstream search_path(environment("PATH").value_or(""));
    for (std::string folder; std::getline(search_path, folder, ';');) folders.emplace_back(folder);
    const std::filesystem::path toolkits = environment("ProgramFiles").value_or("");
    std::error_code error;
    for (std::filesystem::directory_iterator entry(toolkits / "NVIDIA GPU Computing Toolkit" / "CUDA", error), end;
         entry != end; entry.increment(error))
        folders.insert(folders.end(), {entry->path() / "bin", entry->path() / "bin" / "x64"});
    std::erase_if(folders, [](const std::filesystem::path& folder) { return !folder.is_absolute(); });
    return folders;
}

}  // namespace

void* open_library(const std::string& name) {
    std::filesystem::path path = name;
    // That is the program's folder and the system's, and for what a library needs also its own folder.
    const DWORD places = LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (path.is_absolute() ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0);
    return LoadLibraryExW(path.make_preferred().c_str(), nullptr, places);
}

void* symbol_in(void* library, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

std::vector<std::string> cuda_libraries() {
    return {"nvcuda.dll"};
}

std::vector<std::string> nvrtc_libraries(int major_version) {
    const std::string name = "nvrtc64_" + std::to_string(major_version) + "0_0.dll";
    // The bare name comes first: once a library has been opened by its path, its name means that one.
    std::vector<std::string> names{name};
    for (const std::filesystem::path& folder : nvrtc_folders())
        if (std::error_code unknown; exists(folder / name, unknown)) names.push_back((folder / name).string());
    return names;
}

std::string nvrtc_builtins_library(const std::string& nvrtc, int major_version, int minor_version) {
    const std::string version = std::to_string(major_version) + std::to_string(minor_version);
    return std::filesystem::path(nvrtc).replace_filename("nvrtc-builtins64_" + version + ".dll").string();
}

std::vector<std::string> opencl_libraries() {
    return {"OpenCL.dll"};
}

std::string nvml_library() {
    return "nvml.dll";
}

}  // namespace adit::os
