#include "gpu/octopus/product.hpp"

#include "algo/octopus/reference.hpp"

namespace adit::gpu {
namespace {

/// What a warp reads for 16 points. Each of its loads takes four words for each lane.
struct Tile {
    using Load = std::array<std::array<u32, 4>, 32>;

    std::array<std::array<Load, 3>, 4> powers;  ///< By each 8 values of j, and by byte.
    std::array<Load, 2> factors;                ///< By each 8 points.
};

constexpr u32 tile_points = 16;
constexpr u32 tile_count = octopus::terms / tile_points;

/// Modulo 2^32. Each of Newton's steps doubles the bits that are right.
constexpr u32 prime_inverse = [] {
    u32 inverse = 1;
    for (int step = 0; step < 5; ++step) inverse *= 2 - octopus::prime * inverse;
    return inverse;
}();

/// The tensor cores take row `row % 8` from the four lanes from 4 (row % 8) on. The upper rows are in the odd words.
void put_point(Tile& tile, u32 row, u32 x) {
    using octopus::multiply;
    const u32 first_lane = 4 * (row % 8);
    const u32 x4 = octopus::power(x, 4);
    const u32 x32 = octopus::power(x4, 8);
    std::array<u32, 4> powers{1, x, octopus::power(x, 2), octopus::power(x, 3)};
    for (u32 j = 0; j < 32; ++j) {
        for (u32 t = 0; t < 4; ++t) {
            for (u32 byte = 0; byte < 3; ++byte)
                tile.powers[j / 8][byte][first_lane + t][j / 4 % 2 * 2 + row / 8] |= (powers[t] >> 8 * byte & 0xff)
                                                                                     << 8 * (j % 4);
            powers[t] = multiply(powers[t], x32);
        }
    }
    u32 factor = (u64{1} << 32) % octopus::prime;
    for (u32 column = 0; column < 8; ++column, factor = multiply(factor, x4)) {
        std::array<u32, 4>& words = tile.factors[row / 8][first_lane + column / 2];
        words[column % 2 * 2] = factor;
        words[column % 2 * 2 + 1] = multiply(factor, 1 << 16);
    }
}

}  // namespace

void include_product(SourceBuilder& builder, u32 threads) {
    builder.define("JOB_TABLE_BLOCKS", tile_count * sizeof(Tile) / 16)
        .define("MINUS_PRIME_INVERSE", 0U - prime_inverse);
    builder.define("SHARERS", threads % 64 == 0 ? 2 : 1).include("octopus/product.cl");
}

Bytes product_tables(const Hash256& header) {
    const auto points = octopus::points(header);
    Bytes tables(tile_count * sizeof(Tile));
    for (u32 number = 0; number < tile_count; ++number) {
        Tile tile{};
        for (u32 row = 0; row < tile_points; ++row) put_point(tile, row, points[number * tile_points + row]);
        store(&tables[number * sizeof tile], tile);
    }
    return tables;
}

}  // namespace adit::gpu
