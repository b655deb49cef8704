#pragma once

#include "gpu/cuda/compiler.hpp"
#include "gpu/cuda/driver.hpp"
#include "gpu/discovery.hpp"

namespace adit::gpu::cuda {

u32 attribute_of(Ordinal ordinal, Attribute attribute);

/// The compute capability, 90 for 9.0.
u32 sm_of(Ordinal ordinal);

/// `info` lacks only the driver.
Adapter describe_card(Ordinal ordinal, ProcessorInfo info, int driver_version, const Compiler& compiler);

}  // namespace adit::gpu::cuda
