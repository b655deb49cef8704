#pragma once

#include "gpu/device.hpp"
#include "gpu/opencl/api.hpp"

namespace adit::gpu::opencl {

std::unique_ptr<Device> open_device(cl_platform_id platform, cl_device_id device, Traits traits, u64 memory_bytes);

}  // namespace adit::gpu::opencl
