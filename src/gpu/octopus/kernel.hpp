#pragma once

#include "gpu/dataset/kernel.hpp"

namespace adit::gpu {

const DatasetKernel& octopus_kernel();

}  // namespace adit::gpu
