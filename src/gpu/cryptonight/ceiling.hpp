#pragma once

#include "gpu/cryptonight/batch.hpp"

namespace adit::gpu {

/// Overwrites the scratchpads, which must be idle.
double cryptonight_ceiling(const Card& card, const cryptonight::Variant& variant, const std::deque<Batch>& batches,
                           const std::stop_token& stop);

}  // namespace adit::gpu
