#pragma once

#include "gpu/discovery.hpp"
#include "gpu/driver_call.hpp"

namespace adit::gpu::opencl {

/// The devices of every OpenCL driver that answers in time, each once. Throws an Error that says why if there is no
/// driver, and DriverFault if their loader hangs.
Survey find_adapters(const Deadline& deadline);

}  // namespace adit::gpu::opencl
