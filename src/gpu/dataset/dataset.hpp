#pragma once

#include "core/error.hpp"
#include "gpu/card.hpp"
#include "gpu/dataset/layout.hpp"

namespace adit::gpu {

/// A dataset's memory on the card. A DatasetBuilder fills it.
class Dataset {
public:
    /// The card is asked for room even where it seems to have too little. If it has none, up to the share
    /// `most_missing` of the dataset is left out at its end. Throws OutOfMemory if that is not enough.
    Dataset(const Card& card, const TableKey& table, double most_missing = 0);

    const DatasetLayout& layout() const { return layout_; }
    Buffer& part(u32 number) const { return *parts_.at(number); }

    /// What the card said that it had before the dataset took its share.
    u64 earlier_free_bytes() const { return earlier_free_bytes_; }

    /// Says what the dataset needs and what there is, and then the `cause`, if any.
    OutOfMemory refusal(std::string_view cause) const;

    /// Appends a search kernel's TABLE_PARAMETERS.
    void pass_to(std::vector<Argument>& arguments) const;

private:
    DatasetLayout layout_;
    u64 earlier_free_bytes_;
    std::vector<std::unique_ptr<Buffer>> parts_;
};

}  // namespace adit::gpu
