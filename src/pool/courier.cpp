#include "pool/courier.hpp"

#include <algorithm>

namespace adit::pool {

void Courier::add_job(Ticket ticket) {
    if (jobs_.size() == max_jobs) jobs_.pop_front();
    jobs_.push_back(std::make_shared<Entry>(Entry{std::move(ticket)}));
}

bool Courier::knows(const JobPtr& job) const {
    return std::ranges::any_of(jobs_, [&](const auto& entry) { return entry->ticket.job == job; });
}

void Courier::deliver(Share share) {
    const auto entry = std::ranges::find_if(jobs_, [&](const auto& one) { return one->ticket.job == share.job; });
    waiting_.push_back({*entry, std::move(share)});
    dispatch();
    if (waiting_.size() <= max_waiting) return;
    Share oldest = std::move(waiting_.front().share);
    waiting_.pop_front();
    drop(std::move(oldest), false, "too many solutions wait for the node");
}

bool Courier::is_sending() const {
    return std::ranges::any_of(errands_, [&](const Errand& errand) {
        return !errand.is_answered() || (!errand.is_taken() && !waiting_.empty());
    });
}

void Courier::give_up(const std::string& reason) {
    for (Waiting& waiting : std::exchange(waiting_, {})) drop(std::move(waiting.share), false, reason);
    for (const Errand& errand : std::exchange(errands_, {})) callbacks_.on_verdict(errand.verdict_in_doubt(reason));
}

void Courier::dispatch() {
    for (Waiting& waiting : std::exchange(waiting_, {})) {
        if (waiting.entry->is_settled) {
            drop(std::move(waiting.share), true, "the chain already has a block of that height");
        } else if (std::ranges::count(errands_, waiting.share.job->work.height, &Errand::height) > 0) {
            waiting_.push_back(std::move(waiting));
        } else {
            const auto on_answer = [this] {
                if (!is_sending()) callbacks_.on_clear();
            };
            errands_.emplace_back(loop_, settings_, pool_, waiting.entry->ticket, std::move(waiting.share),
                                  Errand::Callbacks{.on_answer = on_answer,
                                                    .on_setback = callbacks_.on_setback,
                                                    .on_end = [this](const Errand& errand, const Verdict& verdict) {
                                                        on_end(errand, verdict);
                                                    }});
        }
    }
}

void Courier::on_end(const Errand& errand, const Verdict& verdict) {
    if (errand.saw_block())
        for (const auto& entry : jobs_) entry->is_settled |= entry->ticket.job->work.height == errand.height();
    errands_.remove_if([&](const Errand& one) { return &one == &errand; });
    callbacks_.on_verdict(verdict);
    dispatch();
    if (!is_sending()) callbacks_.on_clear();
}

void Courier::drop(Share share, bool is_stale, std::string reason) const {
    callbacks_.on_verdict(
        {.share = std::move(share), .outcome = Outcome::dropped, .stale = is_stale, .reason = std::move(reason)});
}

}  // namespace adit::pool
