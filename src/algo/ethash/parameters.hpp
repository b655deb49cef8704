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
    /// After `last_epoch` the chain goes back to `lasting_epoch`, and stays there (Firo).
    u64 last_epoch = std::numeric_limits<u64>::max();
    u32 lasting_epoch = 0;
    /// From this epoch on the sizes are those of an epoch four times as late (Meowcoin).
    u64 fourfold_epoch = std::numeric_limits<u64>::max();
};

}  // namespace adit::ethash
