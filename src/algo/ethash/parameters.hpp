#pragma once

#include <limits>

#include "core/bytes.hpp"

namespace adit::ethash {

/// A count that rises with the epoch. What is used is the largest prime up to it.
struct Growth {
    u32 first;
    u32 step;
};

/// How a chain's heights map to datasets.
struct Parameters {
    u32 epoch_length = 30'000;
    u32 parents = 256;  ///< Cache rows mixed into each dataset item.
    /// From this height on an epoch is twice as long and its number is halved (ECIP-1099).
    u64 doubling_height = std::numeric_limits<u64>::max();
    Growth cache_rows{262'144, 2'048};
    Growth dataset_pages{8'388'608, 65'536};
};

}  // namespace adit::ethash
