#include "cpu/threaded_searcher.hpp"

#include <algorithm>
#include <atomic>

#include "core/error.hpp"
#include "core/threads.hpp"

namespace adit::cpu {
namespace {

u64 top64_of(const Hash256& hash, std::endian order) {
    return order == std::endian::big ? __builtin_bswap64(load<u64>(hash.data())) : load<u64>(hash.data() + 24);
}

}  // namespace

void ThreadedSearcher::search(const Work& work, const Target& target, Feed& feed, const std::stop_token& stop) {
    try {
        prepare(work, stop);
        run_on_threads(shape_.threads, stop, [&](u32 thread, const std::stop_token& ending) {
            search_on(thread, work, target, feed, ending);
        });
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): a stop is the usual end of a search.
    }
}

void ThreadedSearcher::search_on(u32 thread, const Work& work, const Target& target, Feed& feed,
                                 const std::stop_token& stop) {
    const u64 limit = target.top64();
    const std::endian order = work.algorithm->hash_order();
    std::vector<Slot> slots(shape_.batch, Slot{.work = &work});
    while (!stop.stop_requested()) {
        const NonceRange nonces = feed.take(batch_size());
        if (nonces.count == 0) return;
        const Batch batch = std::span(slots).first(nonces.count);
        for (size_t i = 0; i < batch.size(); ++i) batch[i].nonce = nonces.first + i;

        const Clock::time_point start = Clock::now();
        hash_batch(thread, batch, stop);
        const Clock::duration hashing_time = Clock::now() - start;
        for (const Slot& slot : batch)
            if (top64_of(slot.digest.hash, order) <= limit) feed.found({slot.nonce, slot.digest});
        feed.finished(batch.size(), std::chrono::duration<double>(hashing_time).count());
        after_batch(hashing_time, stop);
    }
}

std::vector<Digest> ThreadedSearcher::hash(std::span<const Attempt> attempts, const std::stop_token& stop) {
    if (attempts.empty()) return {};
    prepare(attempts.front().work, stop);
    std::vector<Slot> slots;
    for (const Attempt& attempt : attempts) slots.push_back({.work = &attempt.work, .nonce = attempt.nonce});

    const size_t share = divide_up(slots.size(), shape_.threads);
    const auto threads = static_cast<u32>(divide_up(slots.size(), share));
    std::atomic<size_t> taken = 0;
    run_on_threads(threads, stop, [&](u32 thread, const std::stop_token& ending) {
        for (;;) {
            const size_t step = std::min<size_t>(batch_size(), share);
            const size_t first = taken.fetch_add(step);
            if (first >= slots.size()) return;
            hash_batch(thread, std::span(slots).subspan(first, std::min(step, slots.size() - first)), ending);
        }
    });

    std::vector<Digest> digests(slots.size());
    std::ranges::transform(slots, digests.begin(), &Slot::digest);
    return digests;
}

}  // namespace adit::cpu
