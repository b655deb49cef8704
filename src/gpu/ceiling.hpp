#pragma once

#include "gpu/cryptonight/batch.hpp"
#include "gpu/dataset/dataset.hpp"

/// The hashes a second that a card would reach if an algorithm consisted only of what limits it. They time the kernels
/// of kernels/ceiling.cl for some tenths of a second, on the memory that the searcher already holds.
namespace adit::gpu {

double dataset_ceiling(const Card& card, Family family, const Dataset& dataset, const std::stop_token& stop);

/// Overwrites the scratchpads, which must be idle.
double cryptonight_ceiling(const Card& card, const cryptonight::Variant& variant, const std::deque<Batch>& batches,
                           const std::stop_token& stop);

}  // namespace adit::gpu
