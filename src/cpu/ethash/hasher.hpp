#pragma once

#include <stop_token>

#include "cpu/batch.hpp"
#include "cpu/ethash/dataset.hpp"

namespace adit::cpu {

struct EthashHasher {
    static constexpr size_t batch_size = Dataset::max_items / 2;

    static void hash(const Dataset& dataset, Batch batch, const std::stop_token& stop);
};

}  // namespace adit::cpu
