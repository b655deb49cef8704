#include "pool/errand.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "pool/secret.hpp"

namespace adit::pool {
namespace {

/// Short, since the rest of the network is racing for the same height.
Duration pause_of(const ClientSettings& settings) {
    return std::clamp(settings.retry_pause, Duration(10), Duration(250));
}

}  // namespace

Errand::Errand(net::EventLoop& loop, const ClientSettings& settings, const PoolSettings& pool, Ticket ticket,
               Share share, Callbacks callbacks)
    : loop_(loop),
      settings_(settings),
      pool_(pool),
      protocol_(settled_protocol(pool)),
      ticket_(std::move(ticket)),
      share_(std::move(share)),
      callbacks_(std::move(callbacks)),
      timer_(loop) {
    connect();
}

Verdict Errand::verdict_in_doubt(const std::string& reason) const {
    return {.share = share_,
            .outcome = Outcome::unanswered,
            .latency = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - start_),
            .reason = reason};
}

void Errand::connect() {
    is_listening_ = true;
    dialect_ = make_dialect(protocol_, pool_, settings_.agent);
    const auto on_open = [this](const net::Peer&) {
        if (uses_http(protocol_)) {
            submit();
            return;
        }
        timer_.start(settings_.timeouts.response, [this] { retry("the node did not answer in time"); });
        handle(dialect_->open());
    };
    channel_ = open_channel(
        loop_, settings_, pool_, protocol_,
        {.on_open = on_open,
         .on_message = [this](std::string_view text, std::optional<u64> id) { handle(dialect_->receive(text, id)); },
         .on_lost = [this](u64, const std::string& reason) { retry(reason); },
         .on_close = [this](const std::string& reason) { retry(reason); }});
}

void Errand::submit() {
    handle(dialect_->submit(1, ticket_, share_));
}

void Errand::inquire() {
    handle(dialect_->inquire(share_));
}

void Errand::handle(const Events& events) {
    for (const Event& event : events) {
        if (!is_listening_) return;
        if (const auto* message = std::get_if<event::Send>(&event)) {
            channel_->send(*message);
        } else if (const auto* answer = std::get_if<event::Answer>(&event)) {
            word_ ? on_finding(*answer) : on_word(*answer);
        } else if (const auto* hangup = std::get_if<event::Hangup>(&event)) {
            retry(hangup->reason);
        } else if (std::holds_alternative<event::Authorised>(event)) {
            submit();
        }
    }
}

void Errand::on_word(const event::Answer& answer) {
    if (answer.is_lost) {
        retry(answer.reason);
        return;
    }
    word_ = answer;
    answered_at_ = Clock::now();
    inquire();
    callbacks_.on_answer();
}

/// The chain outranks the node's word. A node says yes to a block that came too late, and no to a second copy.
void Errand::on_finding(const event::Answer& finding) {
    saw_block_ = finding.is_block || finding.stale;
    const bool may_be_in = word_->accepted || has_failed_;
    if (finding.is_block) {
        end(Outcome::accepted, false, "", true);
    } else if (finding.stale) {
        end(Outcome::rejected, true, "another block took that height first");
    } else if (finding.is_lost && may_be_in && Clock::now() - answered_at_ < settings_.timeouts.response) {
        // A node may take a moment to import a block.
        timer_.start(pause_of(settings_), [this] { inquire(); });
    } else if (!word_->accepted) {
        end(may_be_in && !finding.is_lost ? Outcome::unanswered : Outcome::rejected, word_->stale, word_->reason);
    } else if (finding.is_lost) {
        end(Outcome::unanswered, false, "the node took the block, but its chain does not show it");
    } else {
        end(Outcome::accepted, false, finding.reason);
    }
}

void Errand::retry(const std::string& reason) {
    if (!std::exchange(is_listening_, false)) return;
    word_.reset();
    const std::string cause = hide_secrets(reason, pool_);
    if (Clock::now() - start_ >= patience_factor * settings_.timeouts.response) {
        end(Outcome::unanswered, false, "the node stayed away: " + cause);
        return;
    }
    if (!std::exchange(has_failed_, true))
        callbacks_.on_setback(fmt::format("a solution is kept, and sent again until the node answers: {}", cause));
    timer_.start(pause_of(settings_), [this] { connect(); });
}

void Errand::end(Outcome outcome, bool is_stale, const std::string& reason, bool is_block) {
    is_listening_ = false;
    Verdict verdict = verdict_in_doubt(reason);
    verdict.outcome = outcome;
    verdict.stale = is_stale;
    verdict.is_block = is_block;
    timer_.start({}, [this, on_end = callbacks_.on_end, verdict = std::move(verdict)] { on_end(*this, verdict); });
}

}  // namespace adit::pool
