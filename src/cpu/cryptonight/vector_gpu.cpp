// cn/gpu's stages on vectors. An iteration is 64 independent chains of floats: 4 turns, by 4 blocks, by 4 lanes.
#include "algo/cryptonight/gpu_loop.hpp"
#include "core/error.hpp"
#include "cpu/cryptonight/float_masks.hpp"
#include "cpu/cryptonight/stages.hpp"
#include "cpu/keccak_batch.hpp"
#include "cpu/simd.hpp"

namespace adit::cpu {
namespace {

using Quad = Vector<float, 16>;
using IntegerQuad = Vector<i32, 16>;

/// A value for each cell, at index 4 * turn + block.
struct alignas(64) PerCell : std::array<Quad, 16> {};

struct CellInputs {
    std::array<PerCell, 4> values;
    PerCell starts;
    PerCell carries;
};

/// Runs four vectors' worth of cells from `first` on. They go in step, since each alone would leave the units idle.
template <size_t Width>
void run_cell_group(const CellInputs& inputs, size_t first, PerCell& results) {
    using Floats = Vector<float, Width>;
    using cryptonight::pin;
    using cryptonight::term_mask;
    constexpr size_t group = 4;
    const auto at = [&](const PerCell& values, size_t i) {
        return load_vector<Floats>(&values[first + i * Width / 16]);
    };

    std::array<Floats, group> c;
    std::array<Floats, group> total{};
#pragma GCC unroll 4
    for (size_t i = 0; i < group; ++i) c[i] = at(inputs.starts, i);
    for (int round = 0; round < 4; ++round) {
        std::array<Floats, group> numerator{};
        std::array<Floats, group> divisor{};
        for (const auto& order : cryptonight::term_orders) {
#pragma GCC unroll 4
            for (size_t i = 0; i < group; ++i) {
                const auto input = [&](size_t k) { return at(inputs.values[order[k]], i); };
                const Floats one = input(0) * c[i];
                const Floats three = input(2) * c[i];
                const Floats f = masked((input(1) + c[i]) * (one * one), term_mask);
                const Floats h = masked((input(3) - c[i]) * (three * three), term_mask);
                c[i] = ((c[i] + at(inputs.carries, i)) + cryptonight::term_increment) + masked(f + h, pin);
                numerator[i] += f;
                divisor[i] += h;
            }
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < group; ++i) total[i] += numerator[i] / masked(divisor[i], cryptonight::divisor_mask);
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < group; ++i) store_vector(&results[first + i * Width / 16], masked(total[i], pin));
}

/// Scales a cell's result to integers and turns the whole block down by `Turn` bytes.
template <int Turn>
IntegerQuad turned(Quad result) {
    const auto words =
        reinterpret_cast<Vector<u32, 16>>(__builtin_convertvector(result * cryptonight::pinned_scale, IntegerQuad));
    if constexpr (Turn == 0) {
        return reinterpret_cast<IntegerQuad>(words);
    } else {
        const auto next = __builtin_shufflevector(words, words, 1, 2, 3, 0);
        return reinterpret_cast<IntegerQuad>((words >> (8 * Turn)) | (next << (32 - 8 * Turn)));
    }
}

void gather_inputs(const u8* line, Quad carry, CellInputs& inputs) {
    std::array<Quad, 4> blocks;
#pragma GCC unroll 4
    for (size_t block = 0; block < 4; ++block)
        blocks[block] = __builtin_convertvector(load<IntegerQuad>(line + 16 * block), Quad);
#pragma GCC unroll 16
    for (size_t cell = 0; cell < 16; ++cell) {
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; ++k)
            inputs.values[k][cell] = blocks[cryptonight::cells[cell % 4][cell / 4].blocks[k]];
        inputs.carries[cell] = carry;
    }
}

/// Changes the line and the carry, and returns the next pointer.
u32 apply_results(const PerCell& results, u8* line, Quad& carry) {
    std::array<Quad, 4> sums;
    IntegerQuad all_changes{};
#pragma GCC unroll 4
    for (size_t block = 0; block < 4; ++block) {
        const auto result = [&](size_t turn) { return results[4 * turn + block]; };
        const IntegerQuad change =
            turned<0>(result(0)) ^ turned<1>(result(1)) ^ turned<2>(result(2)) ^ turned<3>(result(3));
        store(line + 16 * block, load<IntegerQuad>(line + 16 * block) ^ change);
        all_changes ^= change;
        sums[block] = (result(0) + result(1)) + (result(2) + result(3));
    }
    const Quad sum = masked((sums[0] + sums[1]) + (sums[2] + sums[3]), cryptonight::FloatMask{0x7fff'ffff, 0});
    carry = sum / 64;
    const IntegerQuad pointer = all_changes ^ __builtin_convertvector(sum * 0x1p24F, IntegerQuad);
    return pointer[0] ^ pointer[1] ^ pointer[2] ^ pointer[3];
}

}  // namespace

void vector_gpu_fill(const Way& way, const Features& features) {
    using cryptonight::gpu_piece_bytes;
    std::array<keccak::State, 8> states;
    const size_t pieces = way.scratchpad.size() / gpu_piece_bytes;
    for (size_t first = 0; first < pieces; first += states.size()) {
        const auto group = std::span(states).first(std::min(states.size(), pieces - first));
        for (size_t i = 0; i < group.size(); ++i) {
            group[i] = way.state;
            group[i][0] ^= first + i;
        }
        u8* out = &way.scratchpad[first * gpu_piece_bytes];
        for (const size_t bytes : cryptonight::gpu_piece_parts) {
            permute_all(group, features);
            for (size_t i = 0; i < group.size(); ++i) std::memcpy(out + i * gpu_piece_bytes, group[i].data(), bytes);
            out += bytes;
        }
    }
}

void vector_gpu_loop(const cryptonight::Variant& variant, const Way& way, const Features& features,
                     const std::stop_token& stop) {
    run_vectorised(features, [&](auto width) {
        CellInputs inputs;
        for (size_t cell = 0; cell < 16; ++cell)
            inputs.starts[cell] = Quad{} + cryptonight::cells[cell % 4][cell / 4].start;
        u32 pointer = static_cast<u32>(way.state[0]) >> 8;
        Quad carry{};
        for (u32 iteration = 0; iteration < variant.iterations; ++iteration) {
            throw_if_stopped(stop);
            u8* const line = &way.scratchpad[pointer & variant.mask()];
            gather_inputs(line, carry, inputs);
            PerCell results;
            for (size_t first = 0; first < 16; first += width / 4) run_cell_group<width>(inputs, first, results);
            pointer = apply_results(results, line, carry);
        }
    });
}

}  // namespace adit::cpu
