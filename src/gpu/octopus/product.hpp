#pragma once

#include "gpu/source_builder.hpp"

// The host's end of kernels/octopus/product.cl.
namespace adit::gpu {

/// For groups of `threads`.
void include_product(SourceBuilder& builder, u32 threads);

/// What the kernel needs for the job with this header hash.
Bytes product_tables(const Hash256& header);

}  // namespace adit::gpu
