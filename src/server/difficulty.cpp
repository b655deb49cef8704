#include "server/difficulty.hpp"

#include <algorithm>

namespace adit::server {

DifficultyRule::DifficultyRule(u64 start, Seconds interval, Clock::time_point now)
    : interval_(interval), least_(std::max<u64>(start / 1024, 1)), difficulty_(start), since_(now) {}

void DifficultyRule::credit(u64 hashes) {
    ++shares_;
    hashes_ += static_cast<double>(hashes);
}

void DifficultyRule::review(Clock::time_point now, bool has_new_job, bool has_waiting_shares) {
    const auto present = static_cast<double>(difficulty_);
    const double intervals = std::max((now - since_) / interval_, 1e-6);
    // Half a share keeps a silent miner from looking infinitely slow.
    const double factor = (shares_ == 0 ? 0.5 : hashes_ / present) / intervals;
    const bool is_gross = factor > 1 ? factor >= 4 && shares_ >= 16 : factor <= 0.25 && intervals >= 6;
    const bool is_slight = factor > 1 ? factor >= 1.5 && shares_ >= 32 : factor <= 1 / 1.5 && intervals >= 32;
    if ((is_gross || (is_slight && has_new_job)) && (factor > 1 || !has_waiting_shares)) {
        difficulty_ = std::max(static_cast<u64>(std::min(present * std::min(factor, 1024.0), 0x1p62)), least_);
        since_ = now;
        shares_ = hashes_ = 0;
    } else if (intervals >= 64) {
        // The past fades, so that a change of rate shows.
        since_ += (now - since_) / 2;
        shares_ /= 2;
        hashes_ /= 2;
    }
}

}  // namespace adit::server
