#pragma once

#include <compare>

#include "core/bytes.hpp"

namespace adit {

enum class Family { ethash, progpow, cryptonight, fishhash, autolykos, octopus };

/// Each layer has one table of families, with this many entries in that order.
inline constexpr size_t family_count = 6;

/// All that the contents of a dataset or other table depend on. Equal keys mean equal contents, whichever algorithms
/// they came from. The default is the key of no table.
struct TableKey {
    u64 number = 0;  ///< What users call it: the epoch, or the height.
    u64 bytes = 0;
    u64 cache_bytes = 0;  ///< Of the light cache from which its entries can be computed; 0 if there is none.

    // Only this family reads the last two.
    Family maker{};
    u64 seed = 0;    ///< With `cache_bytes`, all that the light cache depends on.
    u64 recipe = 0;  ///< Whatever else the table depends on.

    bool shares_cache_with(const TableKey& other) const {
        return maker == other.maker && seed == other.seed && cache_bytes == other.cache_bytes;
    }

    /// "epoch 5" or "height 1950000". Empty for no table, and for one that never changes.
    std::string label() const;

    /// "the dataset of epoch 5", or where there is no label "the dataset".
    std::string describe(std::string_view thing = "dataset") const;

    auto operator<=>(const TableKey&) const = default;
};

}  // namespace adit
