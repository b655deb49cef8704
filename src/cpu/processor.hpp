#pragma once

#include <memory>
#include <optional>

#include "algo/cache_store.hpp"
#include "cpu/features.hpp"
#include "search/processor.hpp"

namespace adit::cpu {

struct Options {
    /// Bounds all threads of a searcher, the caller's and those that build a dataset included. Without it the count
    /// suits the algorithm and the processor's cache.
    std::optional<u32> threads;
    /// The most memory to take for a dataset; with less than it needs, hashing stays on the light cache.
    std::optional<u64> memory_limit_bytes;
    /// Tests take features away to force each path.
    Features features = Features::detect();
};

/// `caches` outlives the processor.
std::unique_ptr<Processor> make_processor(const Options& options, CacheStore& caches);

}  // namespace adit::cpu
