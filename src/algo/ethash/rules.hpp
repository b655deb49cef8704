#pragma once

#include "algo/ethash/epoch.hpp"
#include "algo/work.hpp"

namespace adit::ethash {

/// The rules of Ethash's dataset, for the families that have it.
class DatasetRules : public FamilyRules {
public:
    DatasetRules() : FamilyRules(Facts()) {}

    std::string describe_memory(const Algorithm&) const final { return "dataset by epoch"; }
    TableKey table_at(const Algorithm& algorithm, u64 height) const final;
    std::optional<TableKey> table_with_seed(const Algorithm& algorithm, const Hash256& seed) const final;
    Hash256 seed_hash(const TableKey& table) const final;
    std::optional<u64> next_table_height(const Work& work) const final;
    std::string doubtful_assumption(const Work& work) const final;
    std::shared_ptr<const void> build_cache(const TableKey& table, const std::stop_token& stop) const final;

protected:
    virtual const Parameters& dataset_of(const Algorithm& algorithm) const = 0;

    static void shrink(Parameters& dataset);
};

const FamilyRules& rules();

}  // namespace adit::ethash
