#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "core/bytes.hpp"

namespace adit::gpu {

/// The binaries that were used last, so that each is compiled once however many threads want it.
class BinaryStore {
public:
    explicit BinaryStore(u64 limit_bytes = 32_MiB, std::chrono::milliseconds patience = std::chrono::seconds(30))
        : limit_bytes_(limit_bytes), patience_(patience) {}

    /// Calls `compile`, or waits for the thread that has. A compile runs in a card's driver and may hang with that
    /// card, so if it fails or outlasts the patience, one of those who wait tries as well. Throws what `compile`
    /// throws.
    std::shared_ptr<const Bytes> get(std::string_view key, const std::function<Bytes()>& compile);

private:
    using Clock = std::chrono::steady_clock;

    struct Entry {
        Hash256 key;
        std::shared_ptr<const Bytes> binary;  ///< Null until a compile has succeeded.
        Clock::time_point next_turn;          ///< From when on another thread may compile it.
    };

    std::shared_ptr<Entry> entry_for(const Hash256& key);

    u64 limit_bytes_;
    std::chrono::milliseconds patience_;
    std::mutex mutex_;
    std::condition_variable compile_ended_;
    std::list<std::shared_ptr<Entry>> entries_;  ///< The most recently used first.
};

}  // namespace adit::gpu
