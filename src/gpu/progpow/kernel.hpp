#pragma once

#include "gpu/dataset/kernel.hpp"

namespace adit::gpu {

const DatasetKernel& progpow_kernel();

}  // namespace adit::gpu
