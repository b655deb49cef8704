#pragma once

#include "core/bytes.hpp"

namespace adit::fishhash {

inline constexpr u32 rounds = 32;
inline constexpr u32 pages_per_round = 3;
inline constexpr u32 parents = 512;

/// What a member hashes before and after its walk.
enum class Frame {
    iron_fish,  ///< The start is 64 bytes of BLAKE3, and is hashed again with the mix.
    karlsen,    ///< The start is 32 bytes of BLAKE3 and 32 zeros, and the mix is hashed alone.
};

/// What tells one member of the FishHash family from another.
struct Parameters {
    Frame frame = Frame::iron_fish;
    bool picks_by_whole_mix = false;  ///< FishHashPlus: a round's pages depend on all of the mix, and on its number.
    u32 cache_rows = 1'179'641;
    u32 dataset_pages = 37'748'717;
};

}  // namespace adit::fishhash
