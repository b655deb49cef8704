#include "engine/nonces.hpp"

#include <algorithm>
#include <utility>

#include "hash/keccak.hpp"

namespace adit::engine {
namespace {

/// Equal for two jobs exactly if their nonces give the same hashes.
Hash256 key_of(const Job& job) {
    const Work& work = job.work;
    Bytes bytes = work.blob_with(0);
    const std::array<u64, 6> terms{static_cast<u64>(reinterpret_cast<std::uintptr_t>(work.algorithm)),
                                   work.table.seed,
                                   work.program_number(),
                                   work.nonce_offset.value_or(0),
                                   job.nonces.prefix,
                                   job.nonces.free_bits};
    std::ranges::copy(bytes_of(terms), std::back_inserter(bytes));
    return keccak::hash256(bytes);
}

}  // namespace

NonceRange NonceCounter::take(u64 count) {
    const std::scoped_lock lock(mutex_);
    if (used_up_ || count == 0) return {};
    const u64 mask = space_.free_mask();
    const u64 first = (start_ + dealt_) & mask;
    // Counting the nonces after the first keeps every term below 2^64.
    const u64 further = std::min({count - 1, mask - dealt_, mask - first});
    used_up_ = dealt_ + further == mask;
    dealt_ += further + 1;
    return {.first = space_.prefix | first, .count = further + 1};
}

bool NonceCounter::is_used_up() const {
    const std::scoped_lock lock(mutex_);
    return used_up_;
}

bool NonceCounter::claim_announcement() {
    const std::scoped_lock lock(mutex_);
    return !std::exchange(announced_, true);
}

std::shared_ptr<NonceCounter> NonceLedger::counter_for(const Job& job) {
    const Hash256 key = key_of(job);
    if (const auto known = std::ranges::find(entries_, key, &Entry::key); known != entries_.end()) {
        entries_.splice(entries_.begin(), entries_, known);
    } else {
        const u64 start = std::uniform_int_distribution<u64>()(random_);
        entries_.push_front({key, std::make_shared<NonceCounter>(job.nonces, start)});
        if (entries_.size() > capacity) entries_.pop_back();
    }
    return entries_.front().counter;
}

}  // namespace adit::engine
