#pragma once

#include "algo/table.hpp"
#include "gpu/source_builder.hpp"

namespace adit::gpu {

/// How a dataset is spread over buffers. kernels/table.cl is the other end.
struct DatasetLayout {
    /// OpenCL promises buffers of about a quarter of the memory.
    static constexpr u32 max_parts = 8;

    /// Parts are multiples of this, so that neither an entry nor ProgPoW's table straddles two.
    static constexpr u64 grain_bytes = 16_KiB;

    /// For the first `bytes` of the table, or all of it. Throws OutOfMemory if the device's buffers are too small.
    DatasetLayout(const TableKey& key, const Traits& traits, std::optional<u64> bytes = std::nullopt);

    u64 bytes_of_part(u32 part) const { return std::min(part_bytes, held_bytes - part * part_bytes); }
    u64 missing_bytes() const { return table.bytes - held_bytes; }

    /// A search kernel depends on the sizes alone.
    bool has_sizes_of(const DatasetLayout& other) const {
        return table.bytes == other.table.bytes && held_bytes == other.held_bytes;
    }

    /// Adds what a search kernel needs to read the dataset and its inputs, and to report hits.
    void include_in(SourceBuilder& builder) const;

    TableKey table;
    u64 held_bytes = 0;
    u64 part_bytes = 0;
    u32 parts = 0;
};

/// "epoch 400 needs 4.12 GiB"
std::string describe_need(const TableKey& table);

}  // namespace adit::gpu
