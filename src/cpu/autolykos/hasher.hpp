#pragma once

#include "cpu/autolykos/table.hpp"
#include "cpu/batch.hpp"

namespace adit::cpu {

struct AutolykosHasher {
    static constexpr size_t batch_size = AutolykosTable::max_entries / autolykos::summed_entries;

    static void hash(const AutolykosTable& table, Batch batch, const std::stop_token& stop);
};

}  // namespace adit::cpu
