#pragma once

#include "gpu/ethash/launcher.hpp"
#include "gpu/ethash/sources.hpp"

namespace adit::gpu {

/// The fastest of `shapes` for `work`: timed on the card, or remembered from when it was.
Shape fastest_shape(const DatasetKernel& kernel, const Card& card, std::span<const Shape> shapes, const Work& work,
                    const Dataset& dataset, const std::stop_token& stop);

}  // namespace adit::gpu
