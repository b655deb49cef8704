#pragma once

#include "algo/progpow/parameters.hpp"
#include "gpu/source_builder.hpp"

namespace adit::gpu {

/// Defines what kernels/progpow/search.cl needs of the parameters and of the period's program.
void define_progpow_program(SourceBuilder& builder, const progpow::Parameters& parameters, u64 period);

}  // namespace adit::gpu
