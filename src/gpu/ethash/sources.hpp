#pragma once

#include <vector>

#include "algo/algorithm.hpp"
#include "gpu/ethash/layout.hpp"

namespace adit::gpu {

/// The choices that a search kernel is compiled with.
struct Shape {
    u32 threads = 0;
    u32 max_registers = 0;
    u32 table_copies = 1;  ///< Of ProgPoW's table in shared memory.
    u32 thread_lanes = 1;  ///< Of a ProgPoW hash, in each thread.
    u32 passes = 1;        ///< ProgPoW nonces that a thread takes in turn.
    u32 parked_words = 0;  ///< Of a ProgPoW nonce's 16 that wait, those in shared memory.
    Exchange exchange = Exchange::local_memory;

    u32 group_nonces() const { return threads * passes; }

    /// For the log.
    std::string name() const;

    bool operator==(const Shape&) const = default;
};

/// The search kernel of a family that reads the dataset.
struct DatasetKernel {
    u32 entry_bytes;                           ///< Of one read.
    u32 (*reads)(const Algorithm& algorithm);  ///< In a hash.
    /// For `traits.exchange()`, the likeliest first.
    std::vector<Shape> (*shapes)(const Algorithm& algorithm, const Traits& traits);
    /// What the kernel declares.
    u64 (*shared_bytes)(const Shape& shape, const Traits& traits);
    Source (*source)(const Algorithm& algorithm, u64 program_number, const DatasetLayout& layout, const Shape& shape,
                     const Traits& traits);
};

const DatasetKernel& ethash_kernel();

/// The shapes worth timing on a device, the likeliest first. `threads` is the user's choice, if any.
std::vector<Shape> candidate_shapes(const DatasetKernel& kernel, const Algorithm& algorithm, const Traits& traits,
                                    std::optional<u32> threads);

Source dataset_source(const ethash::Epoch& epoch, const Traits& traits);

}  // namespace adit::gpu
