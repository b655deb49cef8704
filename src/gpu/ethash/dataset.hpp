#pragma once

#include "algo/cache_store.hpp"
#include "gpu/card.hpp"
#include "gpu/ethash/layout.hpp"
#include "search/searcher.hpp"

namespace adit::gpu {

struct ItemBuilder;

/// An epoch's dataset, built on the card. Ethash's and KawPow's differ only in Epoch::parents.
class Dataset {
public:
    /// The card needs room for the dataset alone, and is asked for that even where it seems to have too little.
    /// Throws OutOfMemory before any long work if it will not fit, and Cancelled if `stop` fires.
    Dataset(const Card& card, const DatasetLayout& layout, CacheStore& caches, Reporter& reporter,
            const std::stop_token& stop);

    const DatasetLayout& layout() const { return layout_; }

    /// Appends a search kernel's TABLE_PARAMETERS.
    void pass_to(std::vector<Argument>& arguments) const;

private:
    /// The items from `first` on.
    void compute(const ItemBuilder& builder, u32 first, const Card& card, Reporter& reporter,
                 const std::stop_token& stop) const;

    DatasetLayout layout_;
    std::vector<std::unique_ptr<Buffer>> parts_;
};

}  // namespace adit::gpu
