#include "cpu/octopus/hasher.hpp"

#include <algorithm>

#include "algo/octopus/reference.hpp"
#include "cpu/ethash/walk.hpp"

namespace adit::cpu {
namespace {

/// Takes whole numbers below 2^46, and leaves each from 0 to the prime itself. Only the quotient is rounded, and by
/// less than 1 / prime, so it is at most one too small, whatever the rounding mode.
template <class Reals>
Reals reduced(const Reals& x) {
    const auto quotient = __builtin_convertvector(x * (1.0 / octopus::prime), Vector<i32, sizeof(Reals) / 2>);
    return x - __builtin_convertvector(quotient, Reals) * double{octopus::prime};
}

}  // namespace

void OctopusHasher::prepare(const Hash256& header, u64 nonce) {
    if (header_ != header) {
        points_ = octopus::points(header);
        header_ = header;
        group_.reset();
    }
    if (group_ != nonce / octopus::group) {
        std::ranges::copy(octopus::polynomial(header, nonce), coefficients_.begin());
        group_ = nonce / octopus::group;
    }
}

/// Horner's rule in x^32, whose coefficients are sums of 32 products with the lower powers. A double holds such a sum
/// exactly, so a value takes 64 remainders in place of 1,024.
template <size_t Width>
OctopusHasher::Values OctopusHasher::evaluate(u64 nonce) const {
    using Reals = Vector<double, Width>;
    constexpr size_t lanes = Width / sizeof(double);
    constexpr size_t stride = 32;
    constexpr size_t ways = 4;  // Sums in flight, to hide the time that an addition takes.
    Values values;
    for (size_t first = 0; first < values.size(); first += ways * lanes) {
        std::array<std::array<Reals, ways>, stride + 1> powers;
        for (size_t way = 0; way < ways; ++way) {
            powers[0][way] = Reals{} + 1;
            for (size_t lane = 0; lane < lanes; ++lane)
                powers[1][way][lane] = points_[octopus::group * (first + way * lanes + lane) + nonce % octopus::group];
        }
        for (size_t i = 2; i <= stride; ++i)
#pragma GCC unroll 4
            for (size_t way = 0; way < ways; ++way)
                powers[i][way] = reduced(powers[i / 2][way] * powers[i - i / 2][way]);

        std::array<Reals, ways> totals{};
        for (size_t end = octopus::terms; end > 0; end -= stride) {
            std::array<Reals, ways> sums{};
#pragma GCC unroll 4
            for (size_t i = 0; i < stride; ++i)
#pragma GCC unroll 4
                for (size_t way = 0; way < ways; ++way) sums[way] += powers[i][way] * coefficients_[end - stride + i];
#pragma GCC unroll 4
            for (size_t way = 0; way < ways; ++way)
                totals[way] = reduced(totals[way] * powers[stride][way] + sums[way]);
        }
        for (size_t i = 0; i < ways * lanes; ++i)
            values[first + i] = static_cast<u32>(totals[i / lanes][i % lanes]) % octopus::prime;
    }
    return values;
}

void OctopusHasher::hash(const Dataset& dataset, Batch batch, const std::stop_token& stop) {
    std::array<Values, batch_size> values;
    for (size_t i = 0; i < batch.size(); ++i) {
        prepare(batch[i].work->header(), batch[i].nonce);
        run_vectorised(dataset.features(), [&](auto width) { values[i] = evaluate<width>(batch[i].nonce); });
    }
    walk_in_step<octopus::page_items>(
        dataset, batch, octopus::accesses, [&](size_t i) { return octopus::fold_values(values[i]); },
        [&](size_t i, u32 access) { return values[i][access]; }, octopus::fold, stop);
}

}  // namespace adit::cpu
