#pragma once

#include "gpu/source_builder.hpp"

// The host's end of kernels/octopus/transform.cl.
namespace adit::gpu {

void include_transform(SourceBuilder& builder);

/// What the kernel needs for the job with this header hash.
Bytes transform_tables(const Hash256& header);

}  // namespace adit::gpu
