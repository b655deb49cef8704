#pragma once

#include <optional>
#include <vector>

#include "core/bytes.hpp"

namespace adit::cpu {

/// Chooses how many hashes a thread takes in step, by timing the batches that it mines anyway. Few are best while their
/// scratchpads stay in a cache and many once they do not, so the best depends on what else the machine does.
///
/// In a contest each number takes turns, on all threads at once. The winner stays until its rate changes for good, or
/// until it is time to look again: a cache that has become free does not show in the rate of one that ignores it.
///
/// It has no lock and reads no clock.
class Interleave {
public:
    /// Tries numbers up to `most`.
    Interleave(u32 threads, u32 most);

    /// For the next batch.
    u32 ways() const { return is_contest() ? entrants_[next_].ways : *winner_; }

    /// Of the last contest, if one has ended.
    std::optional<u32> winner() const { return winner_; }

    /// One thread took `seconds` for a batch of `ways`.
    void record(u32 ways, double seconds);

private:
    struct Tally {
        u32 ways = 0;
        u64 batches = 0;
        double seconds = 0;

        double rate() const { return static_cast<double>(batches * ways) / seconds; }
    };

    bool is_contest() const { return !entrants_.empty(); }
    void start_contest();
    void count_contest_turn(const Tally& turn);
    void end_contest();
    void count_winners_turn(const Tally& turn);

    u32 threads_;
    u32 most_;
    Tally turn_;

    std::vector<Tally> entrants_;
    size_t next_ = 0;
    int passes_ = 0;

    std::optional<u32> winner_;
    double winning_rate_ = 0;
    int unusual_turns_ = 0;  ///< In a row: positive for quick ones, negative for slow ones.
    double seconds_in_office_ = 0;
    double term_seconds_ = 0;
};

}  // namespace adit::cpu
