#pragma once

#include "core/bytes.hpp"

/// ProgPoW's generator and mixing function. A `Word` is a u32, or a vector of them with one for each lane.
namespace adit::progpow {

inline constexpr u32 fnv_basis = 0x811c9dc5;

template <class Word>
constexpr Word fnv1a(const Word& hash, const Word& data) {
    return (hash ^ data) * 0x01000193U;
}

/// Marsaglia's KISS99.
template <class Word>
struct Kiss99 {
    Word z;
    Word w;
    Word s;
    Word c;

    static constexpr Kiss99 seeded(const Word& first, const Word& second, const Word& third, const Word& fourth) {
        Kiss99 random{};
        random.z = fnv1a(Word{} + fnv_basis, first);
        random.w = fnv1a(random.z, second);
        random.s = fnv1a(random.w, third);
        random.c = fnv1a(random.s, fourth);
        return random;
    }

    constexpr Word draw() {
        z = 36969U * (z & 0xffffU) + (z >> 16);
        w = 18000U * (w & 0xffffU) + (w >> 16);
        s ^= s << 17;
        s ^= s >> 13;
        s ^= s << 5;
        c = 69069U * c + 1234567U;
        return (((z << 16) + w) ^ c) + s;
    }
};

}  // namespace adit::progpow
