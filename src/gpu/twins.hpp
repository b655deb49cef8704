#pragma once

#include <span>

#include "gpu/discovery.hpp"

namespace adit::gpu {

/// Makes identical cards compile each kernel once: the first to want it builds it, and the others load its binary.
void let_twins_share_kernels(std::span<Adapter> adapters);

}  // namespace adit::gpu
