#pragma once

#include "gpu/dataset/dataset.hpp"
#include "gpu/dataset/kernel.hpp"
#include "gpu/hit_buffer.hpp"
#include "gpu/kernel_series.hpp"

namespace adit::gpu {

/// A compiled search kernel with the dataset that it reads.
struct SearchKernel {
    const DatasetKernel* family = nullptr;
    Shape shape;
    KernelPtr kernel;
    const Dataset* dataset = nullptr;
};

/// What a search kernel is given for some attempts, as in kernels/input.cl. For mining it is one with any nonce.
struct SearchInput {
    /// If the family has tables for each job, the attempts have one work.
    SearchInput(const SearchKernel& search, std::span<const Attempt> attempts);
    SearchInput(const SearchKernel& search, const Work& work) : SearchInput(search, std::array{Attempt{work}}) {}

    Bytes bytes;
    u32 nonce_group;  ///< As in Facts.
};

/// A queue with the buffers for one launch of a search kernel at a time.
class Launcher {
public:
    /// The hits, or the listed inputs, that one launch has room for.
    static constexpr u32 capacity = 4096;

    explicit Launcher(Device& device);

    Queue& queue() const { return *queue_; }

    /// Sets what start() hashes. hash() replaces it.
    void set_input(const SearchInput& input);

    /// Queues a search of at most 2^31 nonces. When the event is reached, call findings().
    std::unique_ptr<Event> start(const SearchKernel& search, NonceRange nonces, u64 target);
    Findings findings() { return hits_.take(*queue_); }

    /// Hashes at most `capacity` attempts, every one a hit.
    Findings hash(const SearchKernel& search, std::span<const Attempt> attempts);

private:
    std::unique_ptr<Event> launch(const SearchKernel& search, bool listed, NonceRange nonces, u64 target);

    Device& device_;
    u64 input_room_;
    std::unique_ptr<Buffer> inputs_;
    u32 nonce_group_ = 1;
    HitBuffer hits_;
    std::unique_ptr<Queue> queue_;  ///< Last, so that its work has ended before the buffers go.
};

}  // namespace adit::gpu
