#include "server/offers.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace adit::server {
namespace {

constexpr u32 round_bits = 40;

}  // namespace

std::string Offer::id() const {
    return fmt::format("{:04x}", revision << round_bits | round->number);
}

u64 Offer::round_number_in(std::string_view id) {
    return parse_hex_number(id, "the job's id") % (u64{1} << round_bits);
}

bool Offers::update(Seconds share_interval, bool has_waiting_shares) {
    const std::shared_ptr<const Round> round = rounds_.current();
    if (!round) return false;
    const bool is_new = round != latest_.round;
    if (!rule_ && share_interval > Seconds()) rule_.emplace(round->difficulty, share_interval, Clock::now());
    if (rule_) rule_->review(Clock::now(), is_new, has_waiting_shares);
    const u64 difficulty = round->capped(rule_ ? rule_->difficulty() : round->difficulty);
    if (!is_new && difficulty == latest_.difficulty) return false;

    if (is_new) terms_.emplace_back(round->number, Terms{difficulty, difficulty});
    if (terms_.size() > Rounds::most_kept) terms_.erase(terms_.begin());
    terms_.back().second = {std::min(terms_.back().second.easiest, difficulty), difficulty};
    latest_ = {.round = round,
               .difficulty = difficulty,
               .revision = is_new ? 0 : latest_.revision + 1,
               .is_clean = !latest_.round || latest_.round->generation != round->generation};
    return true;
}

Offers::Terms Offers::terms_of(const Round& round) const {
    const auto found = std::ranges::find(terms_, round.number, &std::pair<u64, Terms>::first);
    if (found != terms_.end()) return found->second;
    // Over HTTP, a miner may have had the round on another connection.
    return {round.capped(round.difficulty), round.capped(round.difficulty)};
}

void Offers::credit(u64 difficulty) {
    // A share that came before a change says nothing of the time after it.
    if (rule_ && difficulty == latest_.difficulty) rule_->credit(difficulty);
}

}  // namespace adit::server
