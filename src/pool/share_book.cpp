#include "pool/share_book.hpp"

#include <algorithm>

namespace adit::pool {

namespace {

Verdict outdated(Share share, std::string reason) {
    return {.share = std::move(share), .outcome = Outcome::dropped, .stale = true, .reason = std::move(reason)};
}

}  // namespace

void ShareBook::add_job(Ticket ticket) {
    // Pools repeat a job to change its target, and that spoils no share.
    const Job* last = last_job();
    const bool is_repeat = last && last->work == ticket.job->work && last->nonces == ticket.job->nonces;
    if (ticket.job->clean && !is_repeat) ++round_;
    if (jobs_.size() == max_jobs) jobs_.pop_front();
    jobs_.push_back({std::make_shared<const Ticket>(std::move(ticket)), round_});
}

std::optional<Verdict> ShareBook::add_share(Share share) {
    const Entry* job = find(share.job);
    if (!job) return outdated(std::move(share), "its job is too old, or its connection has gone");
    if (is_too_old(*job)) return outdated(std::move(share), "its job is too old");
    if (waiting_.size() + sent_.size() == max_open_shares)
        return Verdict{.share = std::move(share),
                       .outcome = Outcome::dropped,
                       .reason = "the pool has yet to answer too many shares; ask it for a higher difficulty"};
    waiting_.push_back({.job = *job, .share = std::move(share)});
    return std::nullopt;
}

std::optional<Verdict> ShareBook::drop_outdated() {
    const auto old = std::ranges::find_if(waiting_, [&](const OpenShare& open) { return is_too_old(open.job); });
    if (old == waiting_.end()) return std::nullopt;
    Verdict verdict = outdated(std::move(old->share), "its job grew too old while it waited to be sent");
    waiting_.erase(old);
    return verdict;
}

std::optional<ShareBook::Sending> ShareBook::send_next(Time now) {
    if (waiting_.empty()) return std::nullopt;
    const auto next = std::ranges::max_element(waiting_, {}, [](const OpenShare& open) { return open.job.round; });
    OpenShare& open = sent_[++last_number_] = std::move(*next);
    waiting_.erase(next);
    open.sent = now;
    open.was_stale = open.job.round != round_;
    return Sending{last_number_, open.job.ticket, open.share};
}

std::optional<Verdict> ShareBook::settle(const event::Answer& answer, Time now) {
    const auto entry = sent_.extract(answer.share);
    if (!entry) return std::nullopt;
    OpenShare& open = entry.mapped();
    Outcome outcome = answer.accepted ? Outcome::accepted : Outcome::rejected;
    if (answer.is_lost) outcome = Outcome::unanswered;
    return Verdict{
        .share = std::move(open.share),
        .outcome = outcome,
        .stale = answer.stale || open.was_stale || (outcome == Outcome::rejected && open.job.round != round_),
        .latency = std::chrono::duration_cast<std::chrono::microseconds>(now - open.sent),
        .reason = answer.reason,
        .is_block = answer.is_block};
}

std::optional<ShareBook::Time> ShareBook::oldest_sending() const {
    return sent_.empty() ? std::nullopt : std::optional(sent_.begin()->second.sent);
}

Verdict ShareBook::give_up_oldest(const std::string& reason, Time now) {
    if (!sent_.empty()) return *settle({.share = sent_.begin()->first, .reason = reason, .is_lost = true}, now);
    Verdict verdict{.share = std::move(waiting_.front().share), .outcome = Outcome::dropped, .reason = reason};
    waiting_.pop_front();
    return verdict;
}

/// Most pools still credit the job just replaced. Older ones are refused, and refusals count toward a ban.
bool ShareBook::is_too_old(const Entry& job) const {
    return job.round + 1 < round_;
}

const ShareBook::Entry* ShareBook::find(const JobPtr& job) const {
    const auto found = std::ranges::find_if(jobs_, [&](const Entry& entry) { return entry.ticket->job == job; });
    return found == jobs_.end() ? nullptr : &*found;
}

}  // namespace adit::pool
