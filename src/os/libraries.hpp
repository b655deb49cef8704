#pragma once

#include <string>
#include <vector>

namespace adit::os {

/// Null if it cannot be opened. It is never closed.
void* open_library(const std::string& name);

/// Null if the library lacks it.
void* symbol_in(void* library, const char* name);

// What the drivers' libraries are called here, the best first.
std::vector<std::string> cuda_libraries();
std::vector<std::string> nvrtc_libraries(int major_version);
std::vector<std::string> opencl_libraries();
std::string nvml_library();

}  // namespace adit::os
