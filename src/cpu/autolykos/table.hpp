#pragma once

#include <stop_token>

#include "algo/autolykos/reference.hpp"
#include "algo/cache_store.hpp"
#include "cpu/features.hpp"
#include "cpu/partial_table.hpp"

namespace adit::cpu {

/// The entries of a height. Those not in memory are hashed when they are read.
class AutolykosTable final : public PartialTable {
public:
    using Entry = std::array<u64, 4>;  ///< The most significant word first.

    /// The most entries that are fetched in step.
    static constexpr size_t max_entries = 512;

    struct Fetched {
        std::array<const Entry*, max_entries> entries;
        std::array<Entry, max_entries> computed;
    };

    AutolykosTable(const TableKey& key, CacheStore& /*caches*/, const Features& features, const std::stop_token&)
        : PartialTable(key, sizeof(Entry)), table_(autolykos::Table::of(key)), features_(features) {}

    u32 size() const { return table_.entries; }
    const Features& features() const { return features_; }

    void fetch(std::span<const u32> indices, Fetched& fetched) const;

private:
    void fill(u32 first, u32 count, void* entries) const override;
    void compute(std::span<const u32> indices, Entry* entries) const;

    autolykos::Table table_;
    Features features_;
};

}  // namespace adit::cpu
