#include "pool/health.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "pool/dialects/job_epoch.hpp"

namespace adit::pool {
namespace {

/// A pool behind a balancer may hand out the last jobs of several stuck servers in turn.
constexpr size_t remembered_works = 16;

/// Trying a pool costs about a response timeout, so this many of them keep the cost under a tenth.
constexpr u32 first_bar_factor = 10;
constexpr u32 most_bar_doublings = 4;

/// Whether both are known to be for the same block. A blob has the previous block's hash before its nonce.
bool is_same_block(const Work& a, const Work& b) {
    if (a.algorithm != b.algorithm) return false;
    if (a.height && b.height) return a.height == b.height;
    if (a.nonce_offset < sizeof(Hash256) || b.nonce_offset < sizeof(Hash256)) return false;
    const auto previous = [](const Work& work) {
        return load<Hash256>(&work.input[*work.nonce_offset - sizeof(Hash256)]);
    };
    return previous(a) == previous(b);
}

std::string describe_loss(const Verdict& verdict) {
    if (verdict.outcome == Outcome::unanswered) return "it does not answer our shares: " + verdict.reason;
    if (verdict.outcome == Outcome::dropped) return "our shares cannot be sent to it: " + verdict.reason;
    return fmt::format(
        "it refuses every share ({}); {}", verdict.reason,
        verdict.stale ? "its jobs change faster than shares reach it" : advice_on_refusals(verdict.share.job->work));
}

}  // namespace

void Health::saw_job(const Job& job, bool is_first_of_connection, Time now) {
    const bool has_fresh_work = is_fresh(job.work, is_first_of_connection);
    // A pool that is known to be stuck gets the whole time again on a new connection.
    if (has_fresh_work || (is_stuck_ && is_first_of_connection)) fresh_at_ = now;
    if (has_fresh_work) is_stuck_ = false;
    if (!works_.empty() && works_.back() == job.work) return;
    if (works_.size() == remembered_works) works_.pop_front();
    works_.push_back(job.work);
}

/// Many pools make a job of its own for each connection, so one that was stuck must show that its chain has moved.
bool Health::is_fresh(const Work& work, bool is_first_of_connection) const {
    if (is_stuck_ && is_first_of_connection && is_same_block(works_.back(), work)) return false;
    return std::ranges::none_of(works_, [&](const Work& old) {
        return old.input == work.input && old.algorithm == work.algorithm &&
               (old.height == work.height || !old.height || !work.height);
    });
}

void Health::saw_verdict(const Verdict& verdict, Time now) {
    if (verdict.outcome == Outcome::accepted) {
        credited_at_ = now;
        barred_until_ = std::min(barred_until_, now);
        lost_shares_ = 0;
        has_lost_too_many_ = false;
        loss_.clear();
        return;
    }
    const Time sent = now - verdict.latency;
    if (verdict.outcome == Outcome::unanswered && sent < credited_at_) return;
    if (lost_shares_++ == 0) losing_since_ = sent;
    if (lost_shares_ < lost_share_limit || has_lost_too_many_) return;
    loss_ = describe_loss(verdict);
    has_lost_too_many_ = now - losing_since_ >= settings_.timeouts.response;
}

std::optional<Health::Time> Health::fresh_work_deadline() const {
    if (settings_.timeouts.job <= Duration() || works_.empty()) return std::nullopt;
    return fresh_at_ + settings_.timeouts.job;
}

bool Health::has_failed(Time now) {
    const bool is_overdue = fresh_work_deadline().value_or(Time::max()) <= now;
    is_stuck_ |= is_overdue;
    return is_overdue || has_lost_too_many_;
}

void Health::leave(Time now, bool may_forgive) {
    const Duration first_bar = first_bar_factor * std::max(settings_.return_interval, settings_.timeouts.response);
    if (now > barred_until_ + first_bar * (1 << most_bar_doublings)) failures_ = 0;
    const bool is_forgiven = failures_ == 0 && may_forgive && loss_.empty();
    barred_until_ = is_forgiven ? now : now + first_bar * (1 << std::min(failures_, most_bar_doublings));
    ++failures_;
    lost_shares_ = 0;
    has_lost_too_many_ = false;
}

std::string Health::doubt() const {
    if (!loss_.empty() || !is_stuck_) return loss_;
    return fmt::format(
        "it has sent no new job within {:g} s; its node may be stuck, or the chain needs a longer "
        "--job-timeout",
        std::chrono::duration<double>(settings_.timeouts.job).count());
}

}  // namespace adit::pool
