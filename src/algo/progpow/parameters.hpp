#pragma once

#include <string_view>

#include "algo/ethash/parameters.hpp"

namespace adit::progpow {

inline constexpr u32 lanes = 16;          ///< Register files that work on one hash together.
inline constexpr u32 rounds = 64;         ///< Each reads one entry of the dataset.
inline constexpr u32 entry_words = 64;    ///< Four dataset items.
inline constexpr u32 table_words = 4096;  ///< The start of the dataset, which lookups read.

/// What tells one member of the ProgPoW family from another.
struct Parameters {
    ethash::Parameters dataset;
    u32 period_length;     ///< Blocks that share a program.
    u32 registers;         ///< Words per lane.
    u32 lookups;           ///< Table reads per round.
    u32 maths;             ///< Arithmetic steps per round.
    std::string_view tag;  ///< 15 characters that fill the Keccak states, one to a word.
};

}  // namespace adit::progpow
