#pragma once

#include "algo/autolykos/parameters.hpp"
#include "algo/table.hpp"

namespace adit::autolykos {

/// All that determines a table: a TableKey as this family reads it.
struct Table {
    u32 height = 0;
    u32 entries = 0;

    /// Throws InputError for a height that has more than 32 bits.
    static Table at(const Parameters& parameters, u64 height);

    static Table of(const TableKey& key) {
        return {static_cast<u32>(key.number), static_cast<u32>(key.bytes / entry_bytes)};
    }
    TableKey key() const { return {height, u64{entries} * entry_bytes, 0, Family::autolykos, height}; }

    bool operator==(const Table&) const = default;
};

/// A big-endian number whose first byte is zero.
Hash256 entry(u32 height, u32 index);

/// The plain reference. It computes the 33 entries that the hash reads, in half a millisecond.
Hash256 hash(const Table& table, const Hash256& header, u64 nonce);

}  // namespace adit::autolykos
