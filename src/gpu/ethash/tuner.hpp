#pragma once

#include "gpu/ethash/launcher.hpp"
#include "gpu/ethash/sources.hpp"

namespace adit::gpu {

/// A shape with its kernels.
struct ShapedKernels {
    Shape shape;
    std::unique_ptr<KernelSeries> kernels;
};

/// Starts to compile a shape's kernel for the work at hand.
using StartKernels = std::function<std::unique_ptr<KernelSeries>(const Shape&)>;

/// The fastest of `shapes` for `work`: timed on the card, or remembered from when it was.
ShapedKernels fastest_shape(const Card& card, std::span<const Shape> shapes, const StartKernels& start,
                            const Work& work, const Dataset& dataset, const std::stop_token& stop);

}  // namespace adit::gpu
