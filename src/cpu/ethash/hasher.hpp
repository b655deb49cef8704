#pragma once

#include <stop_token>

#include "cpu/batch.hpp"
#include "cpu/ethash/dataset.hpp"

namespace adit::cpu {

inline constexpr size_t ethash_batch = Dataset::max_items / 2;

class EthashHasher final : public DatasetHasher {
public:
    static constexpr size_t batch_size = ethash_batch;

    void hash(const Dataset& dataset, Batch batch, const std::stop_token& stop) override;
};

}  // namespace adit::cpu
