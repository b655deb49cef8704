#include "algo/cryptonight/gpu_loop.hpp"

#include "core/error.hpp"

namespace adit::cryptonight {
namespace {

using Floats = std::array<float, 4>;

float run_cell(const Floats& inputs, float c, float carry) {
    float total = 0;
    for (int round = 0; round < 4; ++round) {
        float numerator = 0;
        float divisor = 0;
        for (const auto& order : term_orders) {
            const float first = inputs[order[0]] * c;
            const float third = inputs[order[2]] * c;
            const float f = term_mask((inputs[order[1]] + c) * (first * first));
            const float h = term_mask((inputs[order[3]] - c) * (third * third));
            numerator += f;
            divisor += h;
            c = ((c + carry) + term_increment) + pin(f + h);
        }
        total += numerator / divisor_mask(divisor);
    }
    return pin(total);
}

/// The sum of `values[0..3][lane]`, in pairs.
float sum_of_lane(const std::array<Floats, 4>& values, size_t lane) {
    return (values[0][lane] + values[1][lane]) + (values[2][lane] + values[3][lane]);
}

/// Runs the four cells of one block. Returns what the block is XORed with, and leaves the sums of their results.
aes::Block run_cells(const std::array<Cell, 4>& row, const std::array<Floats, 4>& line, const Floats& carry,
                     Floats& sums) {
    std::array<Floats, 4> results{};
    std::array<u8, 16> change{};
    for (size_t turn = 0; turn < 4; ++turn) {
        const auto [a, b, c, d] = row[turn].blocks;
        std::array<i32, 4> scaled{};
        for (size_t lane = 0; lane < 4; ++lane) {
            const Floats inputs{line[a][lane], line[b][lane], line[c][lane], line[d][lane]};
            results[turn][lane] = run_cell(inputs, row[turn].start, carry[lane]);
            scaled[lane] = static_cast<i32>(results[turn][lane] * pinned_scale);
        }
        for (size_t n = 0; n < change.size(); ++n) change[n] ^= bytes_of(scaled)[(n + turn) % 16];
    }
    for (size_t lane = 0; lane < 4; ++lane) sums[lane] = sum_of_lane(results, lane);
    return std::bit_cast<aes::Block>(change);
}

}  // namespace

void gpu_fill(const keccak::State& state, std::span<u8> scratchpad) {
    u8* out = scratchpad.data();
    for (u64 piece = 0; piece < scratchpad.size() / gpu_piece_bytes; ++piece) {
        keccak::State own = state;
        own[0] ^= piece;
        for (const size_t bytes : gpu_piece_parts) {
            keccak::permute(own);
            out = std::copy_n(bytes_of(own).data(), bytes, out);
        }
    }
}

void gpu_loop(const Variant& variant, const keccak::State& state, std::span<u8> scratchpad,
              const std::stop_token& stop) {
    u32 pointer = static_cast<u32>(state[0]) >> 8;
    Floats carry{};
    for (u32 iteration = 0; iteration < variant.iterations; ++iteration) {
        throw_if_stopped(stop);
        u8* const bytes = &scratchpad[pointer & variant.mask()];
        std::array<Floats, 4> line{};
        for (size_t i = 0; i < 16; ++i) line[i / 4][i % 4] = static_cast<float>(load<i32>(bytes + 4 * i));

        std::array<Floats, 4> sums{};
        aes::Block all_changes{};
        for (size_t block = 0; block < 4; ++block) {
            const aes::Block change = run_cells(cells[block], line, carry, sums[block]);
            store(bytes + 16 * block, xored(load<aes::Block>(bytes + 16 * block), change));
            all_changes = xored(all_changes, change);
        }
        pointer = 0;
        for (size_t lane = 0; lane < 4; ++lane) {
            const float sum = std::abs(sum_of_lane(sums, lane));
            pointer ^= all_changes[lane] ^ static_cast<u32>(sum * 0x1p24F);
            carry[lane] = sum / 64;
        }
    }
}

}  // namespace adit::cryptonight
