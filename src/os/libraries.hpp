#pragma once

#include <string>
#include <vector>

namespace adit::os {

/// Null if it cannot be opened. It is never closed. A bare name is not looked for in the working folder.
void* open_library(const std::string& name);

/// Null if the library lacks it.
void* symbol_in(void* library, const char* name);

// What the drivers' libraries are called here, the best first.
std::vector<std::string> cuda_libraries();
std::vector<std::string> opencl_libraries();
std::string nvml_library();

/// Where an NVRTC may be: on the system's path, in the program's folder or its lib/, and in each CUDA toolkit.
std::vector<std::string> nvrtc_libraries(int major_version);

/// The library that the NVRTC of that name needs beside it.
std::string nvrtc_builtins_library(const std::string& nvrtc, int major_version, int minor_version);

}  // namespace adit::os
