#include "gpu/binary_store.hpp"

#include <algorithm>

#include "hash/keccak.hpp"

namespace adit::gpu {

std::shared_ptr<const Bytes> BinaryStore::get(std::string_view key, const std::function<Bytes()>& compile) {
    const Hash256 digest = keccak::hash256(bytes_of(key));
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Entry> entry = entry_for(digest);
    while (!entry->binary && Clock::now() < entry->next_turn)
        compile_ended_.wait_until(lock, Clock::time_point(entry->next_turn));
    if (entry->binary) return entry->binary;

    entry->next_turn = Clock::now() + patience_;
    lock.unlock();
    try {
        auto binary = std::make_shared<const Bytes>(compile());
        lock.lock();
        entry->binary = std::move(binary);
    } catch (...) {
        lock.lock();
        entry->next_turn = {};
        compile_ended_.notify_all();
        throw;
    }
    compile_ended_.notify_all();
    return entry->binary;
}

/// Also drops the oldest entries beyond the limit, unless a thread is using them. The caller holds the lock.
std::shared_ptr<BinaryStore::Entry> BinaryStore::entry_for(const Hash256& key) {
    const auto known = std::ranges::find(entries_, key, &Entry::key);
    if (known == entries_.end())
        entries_.push_front(std::make_shared<Entry>(Entry{.key = key}));
    else
        entries_.splice(entries_.begin(), entries_, known);
    std::shared_ptr<Entry> wanted = entries_.front();

    u64 bytes = 0;
    entries_.remove_if([&](const std::shared_ptr<Entry>& entry) {
        if (entry->binary) bytes += entry->binary->size();
        return entry.use_count() == 1 && (!entry->binary || bytes > limit_bytes_);
    });
    return wanted;
}

}  // namespace adit::gpu
