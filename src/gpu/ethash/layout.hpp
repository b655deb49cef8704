#pragma once

#include "algo/ethash/epoch.hpp"
#include "gpu/source_builder.hpp"

namespace adit::gpu {

/// How a dataset is spread over buffers. kernels/ethash/table.cl is the other end.
struct DatasetLayout {
    /// OpenCL promises buffers of about a quarter of the memory.
    static constexpr u32 max_parts = 8;

    /// Throws OutOfMemory if the device's buffers are too small.
    DatasetLayout(const ethash::Epoch& dataset_epoch, const Traits& traits);

    u64 bytes_of_part(u32 part) const { return std::min(part_bytes, epoch.dataset_bytes() - part * part_bytes); }

    /// Adds what a search kernel needs to read the dataset and its inputs, and to report hits.
    void include_in(SourceBuilder& builder) const;

    ethash::Epoch epoch;
    u64 part_bytes = 0;
    u32 parts = 0;
};

}  // namespace adit::gpu
