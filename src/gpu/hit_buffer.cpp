#include "gpu/hit_buffer.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"

namespace adit::gpu {
namespace {

static_assert(sizeof(Findings::Entry) == 68, "the layout of Hit in kernels/hits.cl");

/// The count, the capacity and the skipped nonces come first.
constexpr u64 bytes_for_hits(u32 hits) {
    return 3 * sizeof(u32) + u64{hits} * sizeof(Findings::Entry);
}

/// This many hits come back with their count. More are rare, and take a second copy.
constexpr u32 prompt_hits = 8;

}  // namespace

std::vector<Digest> hash_in_pieces(std::span<const Attempt> attempts, size_t capacity,
                                   const std::function<Findings(std::span<const Attempt>)>& hash) {
    std::vector<Digest> digests(attempts.size());
    for (size_t first = 0; first < attempts.size(); first += capacity) {
        const size_t count = std::min(attempts.size() - first, capacity);
        const std::vector<Findings::Entry> entries = hash(attempts.subspan(first, count)).entries;
        const bool fits = std::ranges::all_of(entries, [&](const auto& entry) { return entry.index < count; });
        if (entries.size() != count || !fits) throw Error("the device answered {} of {} hashes", entries.size(), count);
        for (const Findings::Entry& entry : entries) digests[first + entry.index] = entry.digest;
    }
    return digests;
}

void report_hits(const Findings& findings, NonceRange nonces, Feed& feed) {
    for (const Findings::Entry& entry : findings.entries) {
        // A nonce outside the launch may be another device's, or another miner's.
        if (entry.index >= nonces.count) throw Error("the device reported a nonce that it was not given");
        feed.found({nonces.first + entry.index, entry.digest});
    }
}

void report(const Findings& findings, NonceRange nonces, Seconds took, Feed& feed) {
    report_hits(findings, nonces, feed);
    if (findings.skipped > nonces.count) throw Error("the device skipped more nonces than it was given");
    feed.finished(nonces.count - findings.skipped, took.count());
}

HitBuffer::HitBuffer(Device& device, u32 capacity)
    : capacity_(capacity),
      buffer_(device.allocate(bytes_for_hits(capacity))),
      staging_(device.allocate_staging(bytes_for_hits(capacity))) {}

void HitBuffer::reset(Queue& queue) {
    queue.write(*buffer_, bytes_of(std::array<u32, 3>{0, capacity_, skipped_}));
}

std::unique_ptr<Event> HitBuffer::request(Queue& queue) {
    queue.read(*buffer_, bytes_for_hits(std::min(prompt_hits, capacity_)), *staging_);
    return queue.mark();
}

Findings HitBuffer::take(Queue& queue) {
    const u8* const bytes = staging_->bytes().data();
    const u32 count = load<u32>(bytes);
    const u32 skipped_so_far = load<u32>(bytes + 2 * sizeof(u32));
    Findings findings{.overflowed = count > capacity_,
                      .skipped = skipped_so_far - std::exchange(skipped_, skipped_so_far)};
    if (count == 0) return findings;

    const u32 stored = std::min(count, capacity_);
    if (stored > prompt_hits) {
        queue.read(*buffer_, bytes_for_hits(stored), *staging_);
        drain(queue);
    }
    queue.zero_first_word(*buffer_);
    for (u32 i = 0; i < stored; ++i) findings.entries.push_back(load<Findings::Entry>(bytes + bytes_for_hits(i)));
    return findings;
}

}  // namespace adit::gpu
