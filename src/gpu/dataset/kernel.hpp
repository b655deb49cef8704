#pragma once

#include <functional>
#include <vector>

#include "algo/work.hpp"
#include "gpu/dataset/layout.hpp"

// What a family with a dataset gives the searcher that all of them share.
namespace adit::gpu {

/// The choices that a search kernel is compiled with.
struct Shape {
    u32 threads = 0;
    u32 max_registers = 0;
    u32 table_copies = 1;  ///< Of ProgPoW's table in shared memory.
    u32 thread_lanes = 1;  ///< Of a ProgPoW hash, in each thread.
    u32 passes = 1;        ///< ProgPoW nonces that a thread takes in turn.
    u32 parked_words = 0;  ///< Of a ProgPoW nonce's 16 that wait, those in shared memory.
    u32 reads = 0;         ///< Those of Octopus that a thread has in flight.
    bool uses_tensor_cores = false;
    Exchange exchange = Exchange::local_memory;

    u32 group_nonces() const { return threads * passes; }

    /// For the log.
    std::string name() const;

    bool operator==(const Shape&) const = default;
};

/// How a card computes a dataset.
struct DatasetRecipe {
    u32 item_bytes;  ///< What one thread computes.
    /// Its kernel takes the seed, a part, that part's first item, and the first item and count of the launch.
    Source (*source)(const TableKey& table, const Traits& traits);
    /// Calls `write` with the seed: the light cache, or where there is none at most 16 bytes.
    void (*seed)(const TableKey& table, CacheStore& caches, const std::stop_token& stop,
                 const std::function<void(ByteView)>& write);
    /// Whether the kernel needs arithmetic alone. It must then build any count of items with any number of groups.
    bool is_arithmetic = false;
    /// The share of a dataset that a card may lack, because the search kernel can do without.
    double most_missing = 0;
};

/// The header hash as it is.
Bytes plain_header(const Work& work);

/// The search kernel of a family that reads a dataset.
struct DatasetKernel {
    const DatasetRecipe& recipe;
    u32 entry_bytes;                           ///< Of one read.
    u32 (*reads)(const Algorithm& algorithm);  ///< In a hash.
    /// For `traits.exchange()`, the likeliest first.
    std::vector<Shape> (*shapes)(const Algorithm& algorithm, const Traits& traits);
    /// What the kernel declares.
    u64 (*shared_bytes)(const Shape& shape, const Traits& traits);
    Source (*source)(const Algorithm& algorithm, u64 program_number, const DatasetLayout& layout, const Shape& shape,
                     const Traits& traits);
    /// The HEADER_WORDS of kernels/input.cl, which are an even number.
    Bytes (*header)(const Work& work) = plain_header;
    /// What the kernel finds before its inputs, if it needs tables for each job.
    Bytes (*job_tables)(const Work& work, const Shape& shape) = nullptr;
};

/// The shapes worth timing on a device, the likeliest first. `threads` is the user's choice, if any.
std::vector<Shape> candidate_shapes(const DatasetKernel& kernel, const Algorithm& algorithm, const Traits& traits,
                                    std::optional<u32> threads);

}  // namespace adit::gpu
