#include "judge/card_hasher.hpp"

#include "core/error.hpp"

namespace adit::judge {

/// The sole use of the card, if it can be had for `work`.
class CardHasher::Turn {
public:
    Turn(CardHasher& card, const Work& work, const std::stop_token& stop) : card_(card) {
        std::unique_lock lock(card.mutex_);
        const auto holds_other = [&] { return card.held_ && !card.held_->shares_memory_with(work); };
        if (!card.turn_ended_.wait(lock, stop, [&] { return !card.is_busy_ || holds_other(); })) throw Cancelled();
        if (holds_other() && (card.is_busy_ || Clock::now() < card.last_use_ + card.hold_)) return;
        card.held_ = work;
        card.is_busy_ = is_granted_ = true;
    }

    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

    ~Turn() {
        if (!is_granted_) return;
        if (!result_) card_.searcher_.clear();
        const std::scoped_lock lock(card_.mutex_);
        if (result_) {
            card_.tally_.hashes += result_->hashes;
            card_.tally_.time += result_->time;
        } else {
            card_.held_.reset();
        }
        card_.is_busy_ = false;
        card_.last_use_ = Clock::now();
        card_.turn_ended_.notify_all();
    }

    bool is_granted() const { return is_granted_; }

    /// Without this the turn has failed, and the next begins with a new searcher.
    void succeed(const Tally& result) { result_ = result; }

private:
    CardHasher& card_;
    bool is_granted_ = false;
    std::optional<Tally> result_;
};

bool CardHasher::try_hash(cpu::Batch slots, const std::stop_token& stop) {
    const Work& work = *slots.front().work;
    Turn turn(*this, work, stop);
    if (!turn.is_granted()) return false;
    Searcher& searcher = searcher_.prepare(work, stop);

    const Clock::time_point start = Clock::now();
    std::vector<Attempt> attempts;
    attempts.reserve(slots.size());
    for (const cpu::Slot& slot : slots) attempts.push_back({*slot.work, slot.nonce});
    const std::vector<Digest> digests = searcher.hash(attempts, stop);
    for (size_t i = 0; i < slots.size(); ++i) slots[i].digest = digests.at(i);
    turn.succeed({slots.size(), Clock::now() - start});
    return true;
}

CardHasher::Tally CardHasher::tally() const {
    const std::scoped_lock lock(mutex_);
    return tally_;
}

}  // namespace adit::judge
