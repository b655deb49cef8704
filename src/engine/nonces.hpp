#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <random>

#include "algo/job.hpp"
#include "search/searcher.hpp"

namespace adit::engine {

/// Deals out every nonce of a space once: from `start` up to the top, then from the bottom up to `start`.
/// Any thread may call it.
class NonceCounter {
public:
    /// Only the free bits of `start` count.
    NonceCounter(const NonceSpace& space, u64 start) : space_(space), start_(start & space.free_mask()) {}

    /// Up to `count` nonces, and none once the space is used up.
    NonceRange take(u64 count);

    bool is_used_up() const;

    /// True for the first caller only, so that the end of a space is announced once.
    bool claim_announcement();

private:
    const NonceSpace space_;
    const u64 start_;
    mutable std::mutex mutex_;
    u64 dealt_ = 0;  ///< A space may hold 2^64 nonces, so this alone cannot tell none from all.
    bool used_up_ = false;
    bool announced_ = false;
};

/// Remembers the counters of recent jobs by what is hashed, so that a job that comes again under another id or target,
/// even after other jobs, goes on where it stopped. One thread at a time calls it.
class NonceLedger {
public:
    /// Pools forget a job long before they have sent this many others.
    static constexpr size_t capacity = 1024;

    std::shared_ptr<NonceCounter> counter_for(const Job& job);

private:
    struct Entry {
        Hash256 key;
        std::shared_ptr<NonceCounter> counter;
    };

    std::list<Entry> entries_;   ///< The most recently used first.
    std::random_device random_;  ///< Rigs that are given one header must not start at one nonce.
};

}  // namespace adit::engine
