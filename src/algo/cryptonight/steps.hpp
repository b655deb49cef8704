#pragma once

#include <algorithm>
#include <cmath>

#include "hash/aes.hpp"

/// The small functions of the main loop, which the reference and the tuned loops share.
namespace adit::cryptonight {

constexpr u64 joined(u32 low, u32 high) {
    return low | (u64{high} << 32);
}

/// Base 1's change to byte 11 of the block that the AES step stores.
constexpr u8 flip(u8 byte, bool xtl) {
    const u32 index = (byte & 1U) | ((byte >> (xtl ? 4 : 3)) & 6U);
    return static_cast<u8>(byte ^ ((0x75310U >> (2 * index)) & 0x30));
}

inline constexpr u64 max_root = 3'558'067'407;

/// The least `n` whose root() is at least `g`, for `g` up to max_root.
constexpr u64 least_with_root(u64 g) {
    return (g << 32) + (g >> 1) * ((g >> 1) + (g & 1)) + (g & 1);
}

/// Base 2's floor(sqrt(4 * (2^64 + n))) - 2^33, exactly, in any rounding mode.
inline u32 root(u64 n) {
    const auto estimate = static_cast<i64>(2 * std::sqrt(static_cast<double>(n) + 0x1p64) - 0x1p33);
    u64 g = std::clamp<i64>(estimate, 0, max_root);
    if (n < least_with_root(g))
        --g;
    else if (g < max_root && n >= least_with_root(g + 1))
        ++g;
    return static_cast<u32>(g);
}

/// Base 2's division: the low half of the quotient, below the remainder.
constexpr u64 divide(u64 dividend, u32 low_word, u32 last_root) {
    const u32 divisor = (low_word + 2 * last_root) | 0x8000'0001;
    return static_cast<u32>(dividend / divisor) | ((dividend % divisor) << 32);
}

/// The quotient of the heavy variants. It wraps where the hardware's division would fault.
constexpr i64 heavy_quotient(i64 n, i32 d) {
    return (d | 5) == -1 ? static_cast<i64>(-static_cast<u64>(n)) : n / (d | 5);
}

/// The AES step of cn-heavy/tube, in which later columns see the earlier results.
constexpr aes::Block tube_round(const aes::Block& block, const aes::Block& key) {
    aes::Block x{~block[0], ~block[1], ~block[2], ~block[3]};
    aes::Block y{};
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; ++i) {
        y[i] = aes::column(x, i) ^ key[i];
        x[i] ^= y[i];
    }
    return y;
}

/// Keeps the bits `keep` of a float and sets the bits `set`.
struct FloatMask {
    u32 keep;
    u32 set;

    constexpr float operator()(float value) const {
        return std::bit_cast<float>((std::bit_cast<u32>(value) & keep) | set);
    }
};

/// Keeps sign and fraction, and moves the magnitude into [2, 4).
inline constexpr FloatMask pin{0x807f'ffff, 0x4000'0000};

/// Scales a pinned float to nearly the whole range of an i32.
inline constexpr float pinned_scale = 536'870'880.0F;

}  // namespace adit::cryptonight
