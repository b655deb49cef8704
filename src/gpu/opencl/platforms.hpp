#pragma once

#include "gpu/discovery.hpp"

namespace adit::gpu::opencl {

/// The devices of every installed OpenCL driver. Throws an Error that says why if there are none.
std::vector<Adapter> find_adapters();

}  // namespace adit::gpu::opencl
