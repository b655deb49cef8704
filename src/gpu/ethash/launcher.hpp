#pragma once

#include "gpu/ethash/dataset.hpp"
#include "gpu/hit_buffer.hpp"
#include "gpu/kernel_series.hpp"

namespace adit::gpu {

/// A compiled search kernel with the dataset that it reads.
struct SearchKernel {
    KernelPtr kernel;
    u32 group_nonces = 0;
    const Dataset* dataset = nullptr;
};

/// A queue with the buffers for one launch of a search kernel at a time.
class Launcher {
public:
    /// The hits, or the listed inputs, that one launch has room for.
    static constexpr u32 capacity = 4096;

    explicit Launcher(Device& device);

    Queue& queue() const { return *queue_; }

    /// Sets the header that start() hashes. hash() replaces it.
    void set_header(const Hash256& header);

    /// Queues a search of at most 2^31 nonces. When the event is reached, call findings().
    std::unique_ptr<Event> start(const SearchKernel& search, NonceRange nonces, u64 target);
    Findings findings() { return hits_.take(*queue_); }

    /// Hashes at most `capacity` attempts, every one a hit.
    Findings hash(const SearchKernel& search, std::span<const Attempt> attempts);

private:
    std::unique_ptr<Event> launch(const SearchKernel& search, bool listed, NonceRange nonces, u64 target);

    std::unique_ptr<Buffer> inputs_;
    HitBuffer hits_;
    std::unique_ptr<Queue> queue_;  ///< Last, so that its work has ended before the buffers go.
};

}  // namespace adit::gpu
