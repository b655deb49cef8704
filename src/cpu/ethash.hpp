#pragma once

#include <stop_token>

#include "cpu/batch.hpp"
#include "cpu/dataset.hpp"

namespace adit::cpu {

inline constexpr size_t ethash_batch = Dataset::max_items / 2;

/// Hashes up to `ethash_batch` slots. Throws Cancelled if `stop` fires.
void hash_ethash(const Dataset& dataset, Batch batch, const std::stop_token& stop);

}  // namespace adit::cpu
