#pragma once

#include <stop_token>

#include "algo/octopus/parameters.hpp"
#include "cpu/batch.hpp"
#include "cpu/ethash/dataset.hpp"

namespace adit::cpu {

/// Hashes Octopus for one thread, and keeps the points and the polynomial that it used last.
class OctopusHasher {
public:
    static constexpr size_t batch_size = Dataset::max_items / octopus::page_items;

    void hash(const Dataset& dataset, Batch batch, const std::stop_token& stop);

private:
    using Values = std::array<u32, octopus::accesses>;

    void prepare(const Hash256& header, u64 nonce);
    template <size_t Width>
    Values evaluate(u64 nonce) const;

    std::optional<Hash256> header_;
    std::optional<u64> group_;
    std::array<u32, octopus::terms> points_{};
    std::array<double, octopus::terms> coefficients_{};
};

}  // namespace adit::cpu
