#pragma once

#include <chrono>
#include <filesystem>
#include <optional>

#include "core/bytes.hpp"

namespace adit::gpu {

/// One card's settings. What is not set is derived from the card or tuned.
struct Options {
    /// Ethash and ProgPoW: blocks per launch and threads per block. CryptoNight: their product is the hashes in flight.
    std::optional<u32> blocks;
    std::optional<u32> threads;
    /// Hashes per launch, or for CryptoNight in flight. It stands in for `blocks`.
    std::optional<u64> batch_hashes;
    /// Ethash and ProgPoW: launches in flight. CryptoNight: staggered groups that share the hashes in flight.
    std::optional<u32> queues;
    /// CryptoNight's main loop runs as 2^bfactor launches, with the card idle for `bsleep` between them.
    std::optional<u32> bfactor;
    std::chrono::microseconds bsleep{0};

    /// Keeps launches short and leaves the card idle between them, for a desktop that it also draws.
    bool is_smooth = false;

    /// The most device memory to take.
    std::optional<u64> memory_limit_bytes;
    /// The most shared memory to count on, for a work group and for a multiprocessor, as if the card had no more.
    std::optional<u64> shared_limit_bytes;
    /// Compiles the kernels as for a card that is not NVIDIA's: without inline PTX.
    bool portable_kernels = false;
    /// Where compiled programs and tuning results are kept. Empty keeps none.
    std::filesystem::path cache_directory;
};

}  // namespace adit::gpu
