#include "cpu/cryptonight/interleave.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace adit::cpu {
namespace {

// A turn lasts this long on each thread, and for at least a batch on each.
constexpr double contest_turn_seconds = 0.06;
constexpr double winners_turn_seconds = 1;

constexpr int contest_passes = 3;
/// After a pass, those below this share of the best rate drop out.
constexpr double share_to_stay = 0.75;
/// What it takes to unseat a winner, so that equals do not keep changing places.
constexpr double challengers_lead = 1.03;

/// The rate has changed for good when it is off by this factor, in one direction, for this many turns in a row.
constexpr double unusual_factor = 1.15;
constexpr int lasting_turns = 10;

// The time between contests doubles while the winner stays the same.
constexpr double first_term_seconds = 20;
constexpr double longest_term_seconds = 320;

}  // namespace

Interleave::Interleave(u32 threads, u32 most) : threads_(threads), most_(most) {
    start_contest();
}

void Interleave::record(u32 ways, double seconds) {
    if (ways != this->ways()) return;  // It began in an earlier turn, or was cut short.
    turn_ = {ways, turn_.batches + 1, turn_.seconds + seconds};
    const double length = is_contest() ? contest_turn_seconds : winners_turn_seconds;
    if (turn_.batches < threads_ || turn_.seconds < threads_ * length) return;
    const Tally turn = std::exchange(turn_, {});
    if (is_contest())
        count_contest_turn(turn);
    else
        count_winners_turn(turn);
}

void Interleave::start_contest() {
    for (const u32 ways : {1, 2, 3, 4, 8, 16})
        if (ways == 1 || ways <= most_) entrants_.push_back({ways});
    next_ = 0;
    passes_ = 0;
}

void Interleave::count_contest_turn(const Tally& turn) {
    entrants_[next_].batches += turn.batches;
    entrants_[next_].seconds += turn.seconds;
    if (++next_ < entrants_.size()) return;
    next_ = 0;
    const double best = std::ranges::max(entrants_, {}, &Tally::rate).rate();
    // One unlucky turn does not put the last winner out.
    std::erase_if(entrants_,
                  [&](const Tally& one) { return one.rate() < share_to_stay * best && one.ways != winner_; });
    if (++passes_ == contest_passes || entrants_.size() == 1) end_contest();
}

void Interleave::end_contest() {
    const Tally best = std::ranges::max(
        entrants_, {}, [&](const Tally& one) { return one.rate() * (one.ways == winner_ ? challengers_lead : 1); });
    term_seconds_ = best.ways == winner_ ? std::min(2 * term_seconds_, longest_term_seconds) : first_term_seconds;
    winner_ = best.ways;
    winning_rate_ = best.rate();
    unusual_turns_ = 0;
    seconds_in_office_ = 0;
    entrants_.clear();
}

void Interleave::count_winners_turn(const Tally& turn) {
    if (turn.rate() > winning_rate_ * unusual_factor)
        unusual_turns_ = std::max(unusual_turns_, 0) + 1;
    else if (turn.rate() < winning_rate_ / unusual_factor)
        unusual_turns_ = std::min(unusual_turns_, 0) - 1;
    else
        unusual_turns_ = 0;
    seconds_in_office_ += turn.seconds / threads_;
    if (std::abs(unusual_turns_) >= lasting_turns || seconds_in_office_ >= term_seconds_) start_contest();
}

}  // namespace adit::cpu
