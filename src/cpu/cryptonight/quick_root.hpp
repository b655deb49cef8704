#pragma once

#include "algo/cryptonight/steps.hpp"

namespace adit::cpu {

/// Apart, so that it takes no registers from the loop that rarely needs it.
[[gnu::noinline, gnu::cold]] inline u32 exact_root(u64 n) {
    return cryptonight::root(n);
}

/// cryptonight::root(), which is the top 33 fraction bits of sqrt(1 + n / 2^64). The estimate is off by less than two
/// in its last place, so it is right unless the 19 bits below those are next to a carry.
inline u32 quick_root(u64 n) {
    const auto estimate = std::bit_cast<u64>(std::sqrt(std::bit_cast<double>((n >> 12) | std::bit_cast<u64>(1.0))));
    if (((estimate + 2) & 0x7fffc) == 0) [[unlikely]]
        return exact_root(n);
    return static_cast<u32>(estimate >> 19);
}

}  // namespace adit::cpu
