#pragma once

#include <algorithm>
#include <string_view>

#include "algo/ethash/parameters.hpp"

namespace adit::progpow {

inline constexpr u32 lanes = 16;          ///< Register files that work on one hash together.
inline constexpr u32 entry_words = 64;    ///< Four dataset items.
inline constexpr u32 table_words = 4096;  ///< The start of the dataset, which lookups read.

/// What the opening and the closing Keccak hash beside the header hash, the nonce and the mix.
struct Frame {
    std::array<u32, 15> opening_tail{};  ///< The last words of each state.
    std::array<u32, 9> closing_tail{};
    /// As in ProgPoW 0.9.2: only two words of the opening go on, and the closing begins with the header hash.
    bool is_short = false;

    /// `tag` has 15 characters, which go one to a word.
    static constexpr Frame tagged(std::string_view tag) {
        Frame frame;
        std::copy_n(tag.begin(), frame.opening_tail.size(), frame.opening_tail.begin());
        std::copy_n(tag.begin(), frame.closing_tail.size(), frame.closing_tail.begin());
        return frame;
    }
};

/// What tells one member of the ProgPoW family from another. The defaults are KawPow's.
struct Parameters {
    ethash::Parameters dataset;
    u32 period_length = 3;  ///< Blocks that share a program.
    u32 registers = 32;     ///< Words per lane.
    u32 lookups = 11;       ///< Table reads per round.
    u32 maths = 18;         ///< Arithmetic steps per round.
    u32 first_math = 0;     ///< The Source that a selector of 0 stands for.
    u32 rounds = 64;        ///< Each reads one entry of the dataset. A multiple of `lanes`.
    Frame frame;
};

}  // namespace adit::progpow
