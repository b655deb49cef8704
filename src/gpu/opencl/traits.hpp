#pragma once

#include "gpu/device.hpp"
#include "gpu/opencl/api.hpp"
#include "search/processor.hpp"

namespace adit::gpu::opencl {

Traits traits_of(cl_device_id device, const ProcessorInfo& info);

}  // namespace adit::gpu::opencl
