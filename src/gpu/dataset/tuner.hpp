#pragma once

#include "gpu/dataset/launcher.hpp"
#include "gpu/dataset/sources.hpp"

namespace adit::gpu {

/// The fastest of `shapes` for `work`: timed on the card, or remembered from when it was.
Shape fastest_shape(const Card& card, std::span<const Shape> shapes, const Work& work, const Dataset& dataset,
                    const std::stop_token& stop);

}  // namespace adit::gpu
