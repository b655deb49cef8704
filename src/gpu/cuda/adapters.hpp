#pragma once

#include "gpu/discovery.hpp"

namespace adit::gpu::cuda {

/// The driver's cards, each with the newest NVRTC that serves it. Throws an Error that says why if there are none, and
/// DriverFault if the driver is broken.
Survey find_adapters();

}  // namespace adit::gpu::cuda
