#include "pool/link.hpp"

#include <algorithm>
#include <utility>

#include <fmt/ranges.h>

namespace adit::pool {
namespace {

/// In a row, with no stable connection between them.
constexpr u32 max_redirections = 5;

/// After this many misses the dialect is sought anew: the pool may have changed its software.
constexpr u32 max_misses = 5;

std::deque<Opening> openings_for(const PoolSettings& pool, const PoolMemory& memory) {
    if (memory.opening) return {*memory.opening};
    std::deque<Opening> openings;
    for (const Protocol protocol : protocols_to_try(pool)) openings.push_back({protocol, pool.subscribe_to_extranonce});
    return openings;
}

}  // namespace

Link::Link(Context& context, size_t index, PoolMemory& memory, bool needs_login_first, Listener& listener,
           std::function<void(const Ending&)> on_end)
    : context_(context),
      index_(index),
      memory_(memory),
      needs_login_first_(needs_login_first),
      listener_(listener),
      on_end_(std::move(on_end)),
      address_(context.settings.pools[index].address),
      openings_(openings_for(context.settings.pools[index], memory)),
      delay_(context.loop) {
    connect();
}

void Link::connect() {
    Session::Plan plan{.index = index_,
                       .pool = context_.settings.pools[index_],
                       .protocol = openings_.front().protocol,
                       .needs_login_first = needs_login_first_};
    // A redirection changes the address alone, so TLS and the pin stay.
    plan.pool.address = address_;
    plan.pool.subscribe_to_extranonce = openings_.front().subscribes_to_extranonce;
    // A search that failed may have been too hasty for a slow link.
    if (openings_.size() > 1 || !errors_.empty())
        plan.probe_timeout = context_.settings.timeouts.probe * (1 << std::min(memory_.failed_searches, 2U));
    session_ = std::make_unique<Session>(context_, std::move(plan), listener_,
                                         [this](const Ending& ending) { on_session_end(ending); });
}

void Link::on_session_end(Ending ending) {
    session_.reset();
    if (follow_dialect(ending)) return;
    // Some pools send a job straight after the subscription, before they read the request that they hang up on.
    const bool refused_extranonce = ending.may_refuse_extranonce && !ending.worked;
    const bool was_understood = (ending.saw_job && !refused_extranonce) || ending.is_lasting;
    if (was_understood) {
        memory_ = {.opening = openings_.front()};
        openings_.resize(1);
        errors_.clear();
    }
    has_spoken_ |= ending.opened && ending.advice.empty();
    if (follow_redirection(ending)) return;
    if (ending.opened && !was_understood && !ending.is_lasting && try_next_opening(ending)) return;
    if (!errors_.empty()) {
        if (!ending.opened) errors_.push_back(ending.reason);
        ending.reason = fmt::format("no dialect worked ({})", fmt::join(errors_, "; "));
    }
    if (!has_spoken_) ending.reason += ending.advice;
    // The owner may destroy us, and the function with us.
    const auto on_end = on_end_;
    on_end(ending);
}

bool Link::follow_dialect(const Ending& ending) {
    if (!ending.instead || std::exchange(has_followed_dialect_, true)) return false;
    listener_.on_note(Severity::detail, ending.reason);
    openings_ = {{*ending.instead, openings_.front().subscribes_to_extranonce}};
    errors_.clear();
    connect();
    return true;
}

bool Link::follow_redirection(Ending& ending) {
    if (ending.was_stable) redirections_ = 0;
    if (!ending.redirect) return false;
    if (++redirections_ > max_redirections) {
        ending.is_lasting = true;
        return false;
    }
    listener_.on_note(Severity::info, ending.reason);
    address_ = ending.redirect->address;
    delay_.start(std::min(ending.redirect->delay, context_.settings.timeouts.response), [this] { connect(); });
    return true;
}

bool Link::try_next_opening(Ending& ending) {
    const Opening failed = openings_.front();
    const bool is_search = openings_.size() > 1 || !errors_.empty();
    if (!is_search) {
        if (++memory_.misses >= max_misses) memory_ = {};
        return false;
    }
    errors_.push_back(fmt::format("{}: {}", protocol_name(failed.protocol), ending.reason));
    listener_.on_note(Severity::detail, "tried " + errors_.back());
    openings_.pop_front();
    if (ending.may_refuse_extranonce) openings_.push_front({failed.protocol, false});
    if (openings_.empty()) {
        ++memory_.failed_searches;
        // That was several connections already, and some pools ban a miner that goes on.
        ending.is_lasting = true;
        return false;
    }
    connect();
    return true;
}

}  // namespace adit::pool
