#pragma once

#include "gpu/dataset/kernel.hpp"

namespace adit::gpu {

/// For every table that is an ethash::Epoch.
const DatasetRecipe& ethash_recipe();

/// Adds kernels/ethash/walk.cl.
void include_walk(SourceBuilder& builder, u32 entry_bytes, u32 steps, u32 entries, Exchange exchange);

}  // namespace adit::gpu
