#pragma once

#include "gpu/dataset/kernel.hpp"

namespace adit::gpu {

const DatasetKernel& ethash_kernel();

}  // namespace adit::gpu
