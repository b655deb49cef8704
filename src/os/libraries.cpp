#include "os/libraries.hpp"

#include <dlfcn.h>

namespace adit::os {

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
    return {name, "/usr/local/cuda/lib64/" + name};
}

std::vector<std::string> opencl_libraries() {
    return {"libOpenCL.so.1", "libOpenCL.so"};
}

std::string nvml_library() {
    return "libnvidia-ml.so.1";
}

}  // namespace adit::os
