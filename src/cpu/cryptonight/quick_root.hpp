#pragma once

#ifdef __x86_64__

#include <emmintrin.h>

#include "algo/cryptonight/steps.hpp"

namespace adit::cpu {

/// Apart, so that it takes no registers from the loop that rarely needs it.
[[gnu::noinline, gnu::cold]] inline u32 exact_root(u64 n) {
    return cryptonight::root(n);
}

/// cryptonight::root(), which is the top 33 fraction bits of sqrt(1 + n / 2^64). The estimate is off by less than two
/// in its last place, so it is right unless the 19 bits below those are next to a carry.
inline u32 quick_root(u64 n) {
    const __m128d square = _mm_castsi128_pd(_mm_cvtsi64_si128(static_cast<i64>((n >> 12) | std::bit_cast<u64>(1.0))));
    const u64 estimate = _mm_cvtsi128_si64(_mm_castpd_si128(_mm_sqrt_sd(square, square)));
    if (((estimate + 2) & 0x7fffc) == 0) [[unlikely]]
        return exact_root(n);
    return static_cast<u32>(estimate >> 19);
}

}  // namespace adit::cpu

#endif
