#pragma once

#include "gpu/ethash/sources.hpp"

namespace adit::gpu {

const DatasetKernel& progpow_kernel();

}  // namespace adit::gpu
