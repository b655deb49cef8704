#pragma once

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "algo/cryptonight/steps.hpp"
#include "cpu/simd.hpp"

namespace adit::cpu {

template <class Floats>
void apply_mask(Floats& values, u32 keep, u32 set) {
    values = reinterpret_cast<Floats>((reinterpret_cast<Vector<u32, sizeof(Floats)>>(values) & keep) | set);
}

#ifdef __x86_64__
/// One instruction, which GCC does not find by itself for floats. Only code for AVX-512 has vectors this wide.
[[gnu::target("avx512f")]] inline void apply_mask(Vector<float, 64>& values, u32 keep, u32 set) {
    constexpr int first_and_second_or_third = 0xea;
    values = _mm512_castsi512_ps(
        _mm512_ternarylogic_epi32(_mm512_castps_si512(values), _mm512_set1_epi32(static_cast<int>(keep)),
                                  _mm512_set1_epi32(static_cast<int>(set)), first_and_second_or_third));
}
#endif

/// Applies `mask` to each element.
template <class Floats>
Floats masked(Floats values, const cryptonight::FloatMask& mask) {
    apply_mask(values, mask.keep, mask.set);
    return values;
}

}  // namespace adit::cpu
