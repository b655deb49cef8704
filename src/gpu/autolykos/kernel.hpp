#pragma once

#include "gpu/dataset/kernel.hpp"

namespace adit::gpu {

const DatasetKernel& autolykos_kernel();

}  // namespace adit::gpu
