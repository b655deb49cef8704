#pragma once

#include "gpu/dataset/dataset.hpp"
#include "gpu/dataset/kernel.hpp"

namespace adit::gpu {

/// Of the random reads alone.
double dataset_ceiling(const Card& card, const DatasetKernel& kernel, const Algorithm& algorithm,
                       const Dataset& dataset, const std::stop_token& stop);

}  // namespace adit::gpu
