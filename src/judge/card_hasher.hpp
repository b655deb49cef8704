#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "core/clock.hpp"
#include "cpu/batch.hpp"
#include "search/searcher_slot.hpp"

namespace adit::judge {

/// Lets any number of threads hash runs of shares on one card, in turn.
class CardHasher {
public:
    /// What the card has hashed, and the time that this took without datasets and compiling.
    struct Tally {
        u64 hashes = 0;
        std::chrono::duration<double> time{};
    };

    /// The card keeps its epoch or variant for `hold` after each use, so that shares of two epochs that come in turns
    /// do not rebuild a dataset each time.
    CardHasher(std::unique_ptr<Processor> processor, Clock::duration hold)
        : processor_(std::move(processor)), hold_(hold) {}

    /// Takes slots that share memory and program number. Returns false, without waiting for any build, if the card is
    /// kept for other work. Throws what a Searcher throws.
    bool try_hash(cpu::Batch slots, const std::stop_token& stop);

    Tally tally() const;

private:
    class Turn;

    std::unique_ptr<Processor> processor_;
    Clock::duration hold_;
    Reporter silence_;
    SearcherSlot searcher_{*processor_, Purpose::hash, silence_};

    mutable std::mutex mutex_;
    std::condition_variable_any turn_ended_;
    std::optional<Work> held_;  ///< Whose memory the card has or is building.
    bool is_busy_ = false;
    Clock::time_point last_use_;
    Tally tally_;
};

}  // namespace adit::judge
