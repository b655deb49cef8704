#pragma once

#include <string>

#include "gpu/opencl/api.hpp"

namespace adit::gpu::opencl {

/// Zero where the driver does not know the query.
template <class T>
T query(cl_device_id device, cl_device_info what) {
    T value{};
    return api().clGetDeviceInfo(device, what, sizeof value, &value, nullptr) == CL_SUCCESS ? value : T{};
}

inline std::string query_text(cl_device_id device, cl_device_info what) {
    size_t size = 0;
    if (api().clGetDeviceInfo(device, what, 0, nullptr, &size) != CL_SUCCESS) return {};
    std::string text(size, '\0');
    check(api().clGetDeviceInfo(device, what, size, text.data(), nullptr), "describe a device");
    std::erase(text, '\0');
    return text;
}

inline bool has_extension(cl_device_id device, std::string_view name) {
    return (" " + query_text(device, CL_DEVICE_EXTENSIONS) + " ").find(" " + std::string(name) + " ") !=
           std::string::npos;
}

}  // namespace adit::gpu::opencl
