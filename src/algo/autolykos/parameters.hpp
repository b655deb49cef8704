#pragma once

#include "core/bytes.hpp"

namespace adit::autolykos {

inline constexpr u32 summed_entries = 32;  ///< A hash reads these, and one before that picks them.
inline constexpr u32 entry_bytes = 32;     ///< As stored: an entry has 248 bits.
inline constexpr u32 pad_numbers = 1024;   ///< They follow the index and the height in an entry's message.

/// How a chain's heights map to sizes of the table, which grows by 5% at a time.
struct Parameters {
    u32 first_entries = 1U << 26;
    u32 first_growth_height = 614'400;
    u32 last_growth_height = 4'198'400;
    u32 growth_blocks = 51'200;
};

}  // namespace adit::autolykos
