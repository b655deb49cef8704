#pragma once

#include "gpu/discovery.hpp"

namespace adit::gpu::cuda {

/// The cards that CUDA can mine on. Throws an Error that says why if there are none.
std::vector<Adapter> find_adapters();

}  // namespace adit::gpu::cuda
