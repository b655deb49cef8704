#pragma once

#include "gpu/dataset/kernel.hpp"

namespace adit::gpu {

const DatasetKernel& fishhash_kernel();

}  // namespace adit::gpu
