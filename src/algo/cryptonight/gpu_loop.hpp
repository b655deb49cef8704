#pragma once

#include <stop_token>

#include "algo/cryptonight/steps.hpp"
#include "algo/cryptonight/variant.hpp"
#include "hash/keccak.hpp"

/// The stages that are cn/gpu's own.
namespace adit::cryptonight {

/// One of the 16 computations of an iteration: which of the line's blocks it reads, and where its constant starts.
struct Cell {
    std::array<u8, 4> blocks;
    float start;
};

/// By the block that a cell changes, then by the bytes that its result is turned.
// NOLINTBEGIN(modernize-use-std-numbers): one start only happens to lie near the root of 2.
inline constexpr std::array<std::array<Cell, 4>, 4> cells{{
    {{{{0, 1, 2, 3}, 1.34375F}, {{0, 2, 3, 1}, 1.28125F}, {{0, 3, 1, 2}, 1.359375F}, {{0, 3, 2, 1}, 1.3671875F}}},
    {{{{1, 0, 2, 3}, 1.4296875F}, {{1, 2, 3, 0}, 1.3984375F}, {{1, 3, 0, 2}, 1.3828125F}, {{1, 3, 2, 0}, 1.3046875F}}},
    {{{{2, 1, 0, 3}, 1.4140625F}, {{2, 0, 3, 1}, 1.2734375F}, {{2, 3, 1, 0}, 1.2578125F}, {{2, 3, 0, 1}, 1.2890625F}}},
    {{{{3, 1, 2, 0}, 1.3203125F}, {{3, 2, 0, 1}, 1.3515625F}, {{3, 0, 1, 2}, 1.3359375F}, {{3, 0, 2, 1}, 1.4609375F}}},
}};
// NOLINTEND(modernize-use-std-numbers)

/// The order in which each of a cell's eight terms takes its four inputs.
inline constexpr std::array<std::array<u8, 4>, 8> term_orders{
    {{0, 1, 2, 3}, {1, 2, 3, 0}, {2, 3, 0, 1}, {3, 0, 1, 2}, {3, 2, 1, 0}, {2, 1, 0, 3}, {1, 0, 3, 2}, {0, 3, 2, 1}}};

inline constexpr FloatMask term_mask{0xfeff'ffff, 0x0080'0000};
inline constexpr FloatMask divisor_mask{0xff7f'ffff, 0x4000'0000};
inline constexpr float term_increment = 0.734375F;

/// The fill writes the starts of three successive Keccak states to each piece of the scratchpad.
inline constexpr size_t gpu_piece_bytes = 512;
inline constexpr std::array<size_t, 3> gpu_piece_parts{160, 176, 176};

void gpu_fill(const keccak::State& state, std::span<u8> scratchpad);

/// Throws Cancelled if `stop` fires.
void gpu_loop(const Variant& variant, const keccak::State& state, std::span<u8> scratchpad,
              const std::stop_token& stop);

}  // namespace adit::cryptonight
