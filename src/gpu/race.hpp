#pragma once

#include "gpu/card.hpp"

namespace adit::gpu {

/// The fastest of `entrants` by `rate_of`, which times one of them once. A later one must win by more than the noise.
/// One that throws Error drops out, and if all do, that is thrown.
Tuning race(u64 entrants, const std::function<double(u64 entrant)>& rate_of);

}  // namespace adit::gpu
