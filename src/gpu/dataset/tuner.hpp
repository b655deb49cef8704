#pragma once

#include "gpu/dataset/launcher.hpp"

namespace adit::gpu {

/// A shape with its kernels.
struct ShapedKernels {
    Shape shape;
    std::unique_ptr<KernelSeries> kernels;
};

/// Starts to compile a shape's kernel for the work at hand.
using StartKernels = std::function<std::unique_ptr<KernelSeries>(const Shape&)>;

/// The fastest of `shapes` for `work`: timed on the card, or remembered from when it was.
ShapedKernels fastest_shape(const Card& card, const DatasetKernel& kernel, std::span<const Shape> shapes,
                            const StartKernels& start, const Work& work, const Dataset& dataset,
                            const std::stop_token& stop);

/// The hashes a second of one short trial.
double trial_rate(const Card& card, const SearchKernel& search, const Work& work, const std::stop_token& stop);

}  // namespace adit::gpu
