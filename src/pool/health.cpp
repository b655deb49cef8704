#include "pool/health.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "pool/dialects/fields.hpp"
#include "pool/dialects/siblings.hpp"

namespace adit::pool {
namespace {

/// A pool behind a balancer may hand out the last jobs of several stuck servers in turn.
constexpr size_t remembered_works = 16;

/// Trying a pool costs about a response timeout, so this many of them keep the cost under a tenth.
constexpr u32 first_bar_factor = 10;
constexpr u32 most_bar_doublings = 4;

/// A pool or daemon whose node is stuck can still vary its blobs. A chain with a block every two minutes takes this
/// long for one only once in years.
constexpr Duration longest_block_time = std::chrono::minutes(30);

/// A blob has it before its nonce.
std::optional<Hash256> previous_block(const Work& work) {
    if (work.nonce_offset < sizeof(Hash256)) return std::nullopt;
    return load<Hash256>(&work.input[*work.nonce_offset - sizeof(Hash256)]);
}

/// Whether the two are known to be for different blocks.
bool has_chain_moved(const Work& from, const Work& to) {
    return previous_block(from) != previous_block(to) || (from.height && to.height && from.height != to.height);
}

std::string describe_loss(Protocol protocol, const Verdict& verdict) {
    if (verdict.outcome == Outcome::unanswered) return "it does not answer our shares: " + verdict.reason;
    if (verdict.outcome == Outcome::dropped) return "our shares cannot be sent to it: " + verdict.reason;
    std::string cause = advice_on_refusals(protocol, verdict.share.job->work);
    if (calls_stale(verdict.reason)) cause = "its jobs change faster than shares reach it";
    if (mentions(verdict.reason, {"busy", "sync"})) cause = "its node may be catching up on the chain";
    return fmt::format("it refuses every share ({}); {}", verdict.reason, cause);
}

}  // namespace

void Health::saw_job(const Job& job, bool is_first_of_connection, Time now) {
    const bool has_moved = works_.empty() || has_chain_moved(works_.back(), job.work);
    if (has_moved) block_since_ = now;
    const bool is_block_overdue = previous_block(job.work) && now - block_since_ >= longest_block_time;
    // Many pools make a job of its own for each connection, so one that was stuck must show more than that.
    const bool may_be_made_up = is_block_overdue || (is_stuck_ && is_first_of_connection && !has_moved);
    const bool has_fresh_work = is_new(job.work) && !may_be_made_up;
    // A pool that is known to be stuck gets the whole time again on a new connection.
    if (has_fresh_work || (is_stuck_ && is_first_of_connection)) fresh_at_ = now;
    if (has_fresh_work) is_stuck_ = false;
    if (!works_.empty() && works_.back() == job.work) return;
    if (works_.size() == remembered_works) works_.pop_front();
    works_.push_back(job.work);
}

bool Health::is_new(const Work& work) const {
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
    // At a pool that has paid so far, a moment of refusals is not worth an alarm.
    if (credited_at_ == Time() || now - losing_since_ >= settings_.timeouts.response / 4)
        loss_ = describe_loss(protocol_, verdict);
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
