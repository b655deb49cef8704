#include "pool/share_book.hpp"

#include <algorithm>

namespace adit::pool {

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
    // Most pools still credit the job just replaced. Older ones are refused, and refusals count toward a ban.
    if (!job || job->round + 1 < round_)
        return Verdict{.share = std::move(share),
                       .outcome = Outcome::dropped,
                       .stale = true,
                       .reason = job ? "its job is too old" : "its job is too old, or its connection has gone"};
    if (shares_.size() == max_open_shares)
        return Verdict{.share = std::move(share),
                       .outcome = Outcome::dropped,
                       .reason = "the pool has yet to answer too many shares; ask it for a higher difficulty"};
    shares_.emplace(++last_number_, OpenShare{.job = *job, .share = std::move(share)});
    return std::nullopt;
}

std::vector<ShareBook::Sending> ShareBook::send_all(Time now) {
    std::vector<Sending> sendings;
    for (auto entry = shares_.upper_bound(last_number_sent_); entry != shares_.end(); ++entry) {
        OpenShare& open = entry->second;
        open.sent = now;
        open.was_stale = open.job.round != round_;
        sendings.push_back({entry->first, open.job.ticket, open.share});
    }
    last_number_sent_ = last_number_;
    return sendings;
}

std::optional<Verdict> ShareBook::settle(const event::Answer& answer, Time now) {
    const auto entry = shares_.extract(answer.share);
    if (!entry) return std::nullopt;
    OpenShare& open = entry.mapped();
    return Verdict{.share = std::move(open.share),
                   .outcome = answer.accepted ? Outcome::accepted : Outcome::rejected,
                   .stale = answer.stale || open.was_stale || (!answer.accepted && open.job.round != round_),
                   .latency = std::chrono::duration_cast<std::chrono::microseconds>(now - *open.sent),
                   .reason = answer.reason};
}

std::optional<ShareBook::Time> ShareBook::oldest_sending() const {
    return shares_.empty() ? std::nullopt : shares_.begin()->second.sent;
}

Verdict ShareBook::give_up_oldest(const std::string& reason) {
    const auto entry = shares_.extract(shares_.begin());
    OpenShare& open = entry.mapped();
    return {.share = std::move(open.share),
            .outcome = open.sent ? Outcome::unanswered : Outcome::dropped,
            .stale = open.was_stale,
            .reason = reason};
}

const ShareBook::Entry* ShareBook::find(const JobPtr& job) const {
    const auto found = std::ranges::find_if(jobs_, [&](const Entry& entry) { return entry.ticket->job == job; });
    return found == jobs_.end() ? nullptr : &*found;
}

}  // namespace adit::pool
