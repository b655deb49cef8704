#pragma once

#include <vector>

#include "gpu/device.hpp"
#include "gpu/pace.hpp"
#include "search/searcher.hpp"

namespace adit::gpu {

/// What one launch found.
struct Findings {
    struct Entry {
        u32 index;  ///< Of the nonce within the launch.
        Digest digest;
    };

    std::vector<Entry> entries;  ///< In no order.
    bool overflowed = false;     ///< There were more hits than these.
    u32 skipped = 0;             ///< Nonces that were not hashed, since they need items that the card lacks.
};

/// The digests of `attempts`, in order. `hash` is given at most `capacity` of them at a time, and finds each as a hit.
/// Throws Error if one is missing.
std::vector<Digest> hash_in_pieces(std::span<const Attempt> attempts, size_t capacity,
                                   const std::function<Findings(std::span<const Attempt>)>& hash);

/// Gives the feed the hits among `nonces`.
void report_hits(const Findings& findings, NonceRange nonces, Feed& feed);

/// The same, and counts as finished those that were not skipped.
void report(const Findings& findings, NonceRange nonces, Seconds took, Feed& feed);

/// The host's end of kernels/hits.cl, for the launches of one queue.
class HitBuffer {
public:
    HitBuffer(Device& device, u32 capacity);

    const Buffer* buffer() const { return buffer_.get(); }
    u32 capacity() const { return capacity_; }

    /// Must come before the first launch.
    void reset(Queue& queue);

    /// Queues a copy of the results of the launch before it. When the event is reached, call take().
    std::unique_ptr<Event> request(Queue& queue);

    /// Returns the results, and leaves the buffer empty for the queue's next launch.
    Findings take(Queue& queue);

private:
    u32 capacity_;
    u32 skipped_ = 0;  ///< So far, modulo 2^32.
    std::unique_ptr<Buffer> buffer_;
    std::unique_ptr<Staging> staging_;
};

}  // namespace adit::gpu
