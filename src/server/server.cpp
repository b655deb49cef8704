#include "server/server.hpp"

#include <algorithm>
#include <map>

#include "algo/fault.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "judge/checker_pool.hpp"
#include "server/miner_link.hpp"

namespace adit::server {
namespace {

constexpr size_t max_miners = 1000;

/// A round's nonces are remembered to tell duplicates, so one that has this many is replaced.
constexpr size_t max_shares_per_round = 250'000;

void require_difficulty(u64 difficulty) {
    if (difficulty == 0) throw InputError("the difficulty must be at least 1");
}

Settings validated(const Settings& settings) {
    if (!settings.algorithm) throw InputError("the local pool needs an algorithm");
    if (settings.job_interval.count() < 0) throw InputError("the job interval cannot be negative");
    require_difficulty(settings.difficulty);
    return settings;
}

/// Why the claim is not what the hash gives, or nothing.
std::string fault_of(const Claim& claim, const Digest& digest) {
    const Algorithm& algorithm = *claim.attempt.work.algorithm;
    return std::string(reason_for(find_fault(algorithm, {claim.mix, claim.hash}, claim.target, digest)));
}

u64& count_of(Counts& counts, Outcome outcome) {
    switch (outcome) {
        case Outcome::accepted:
            return counts.accepted;
        case Outcome::stale:
            return counts.stale;
        case Outcome::duplicate:
            return counts.duplicate;
        default:
            return counts.invalid;
    }
}

}  // namespace

struct Server::State final : MinerLink::Host {
    State(const Settings& given, Hasher& hasher, Listener& user)
        : settings(validated(given)),
          listener(user),
          rounds(settings),
          port(std::in_place, loop, settings.listen, max_miners,
               net::Server::Callbacks{.make_handler = [this](net::Server::Client& client) { return admit(client); },
                                      .on_turned_away =
                                          [this] {
                                              listener.on_note(
                                                  fmt::format("turned away a miner past the limit of {}", max_miners));
                                          }}),
          address(port->address()),
          checker(hasher,
                  settings.threads != 0 ? settings.threads : std::clamp(std::thread::hardware_concurrency(), 1U, 8U)) {}

    std::unique_ptr<MinerLink> admit(net::Server::Client& client) {
        do ++last_extranonce;
        while (links.contains(last_extranonce));
        auto link = std::make_unique<MinerLink>(client, ++last_miner_number, last_extranonce, rounds, *this);
        links[last_extranonce] = link.get();
        return link;
    }

    void start_round() {
        const Round& round = rounds.current();
        // A first hash builds the light cache, so that the first share need not wait for it.
        if (round.work.algorithm->has_table() && round.work.table != prepared_epoch) {
            prepared_epoch = round.work.table;
            checker.check({round.work, 0}, [](const judge::CheckerPool::Result&) {});
        }
        listener.on_job(
            {.id = round.id(), .work = round.work, .target = round.work.algorithm->target_for(round.difficulty)});
        for (const auto& [extranonce, link] : links) link->announce();
        if (settings.job_interval.count() != 0) job_timer.start(settings.job_interval, [this] { next_round(); });
    }

    void next_round() {
        rounds.advance(settings.difficulty);
        start_round();
    }

    void on_login(const MinerLink& link) override { listener.on_login(link.miner()); }

    void on_gone(const MinerLink& link, const std::string& reason) override {
        listener.on_disconnect(link.miner(), reason);
        links.erase(link.extranonce());
    }

    void on_malformed_claim(MinerLink& link, const json::value& id, const std::string& reason) override {
        settle(link, id, {}, Outcome::invalid, reason);
    }

    void on_claim(MinerLink& link, const json::value& id, Claim claim) override {
        if (!claim.round) {
            settle(link, id, claim, Outcome::stale, "stale: the job has expired");
            return;
        }
        if (!claim.round->claimed.insert(claim.key).second) {
            settle(link, id, claim, Outcome::duplicate, "duplicate share");
            return;
        }
        // It is the moment of arrival that counts, however long the check takes.
        const bool is_stale = claim.round->number != rounds.current().number;
        // Not for each share past the limit: those still on their way would push their own round out.
        if (claim.round->claimed.size() % max_shares_per_round == 0) next_round();
        // A link stays until its shares are answered, so the reference holds.
        checker.check(claim.attempt, [this, &link, id, claim, is_stale](const judge::CheckerPool::Result& result) {
            loop.post([=, this, &link] { settle_checked(link, id, claim, is_stale, result); });
        });
    }

    void settle_checked(MinerLink& link, const json::value& id, const Claim& claim, bool is_stale,
                        const judge::CheckerPool::Result& result) {
        const std::string fault = result.error.empty() ? fault_of(claim, result.digest) : result.error;
        if (fault.empty()) {
            settle(link, id, claim, is_stale ? Outcome::stale : Outcome::accepted, "");
            return;
        }
        // A false claim must not use up the nonce for a true one.
        claim.round->claimed.erase(claim.key);
        if (result.error.empty()) {
            settle(link, id, claim, Outcome::invalid, fault);
            return;
        }
        listener.on_note("cannot check a share: " + printable(fault));
        link.answer_share(id, false, "the pool cannot check shares now");
    }

    void settle(MinerLink& link, const json::value& id, const Claim& claim, Outcome outcome,
                const std::string& refusal) {
        {
            const std::scoped_lock lock(counts_mutex);
            ++count_of(counts, outcome);
        }
        const bool is_stale = outcome == Outcome::stale;
        listener.on_share({.miner = link.miner(),
                           .outcome = outcome,
                           .job_id = printable(claim.job_id),
                           .nonce = claim.attempt.nonce,
                           .reason = is_stale && refusal.empty() ? "its job had been replaced" : refusal});
        link.answer_share(id, is_stale, refusal);
    }

    Settings settings;
    Listener& listener;
    net::EventLoop loop;
    Rounds rounds;
    std::optional<net::Server> port;
    const net::Address address;
    net::Timer job_timer{loop};
    std::map<u16, MinerLink*> links;  ///< By their extranonces.
    u64 last_miner_number = 0;
    u16 last_extranonce = 0;
    TableKey prepared_epoch;
    std::mutex counts_mutex;
    Counts counts;
    std::once_flag stopped;
    judge::CheckerPool checker;
};

Server::Server(const Settings& settings, Hasher& hasher, Listener& listener)
    : state_(std::make_unique<State>(settings, hasher, listener)) {
    state_->loop.post([state = state_.get()] { state->start_round(); });
    state_->loop.start();
}

Server::~Server() {
    stop();
}

net::Address Server::address() const {
    return state_->address;
}

Counts Server::counts() const {
    const std::scoped_lock lock(state_->counts_mutex);
    return state_->counts;
}

void Server::set_difficulty(u64 difficulty) {
    require_difficulty(difficulty);
    state_->loop.post([state = state_.get(), difficulty] {
        state->settings.difficulty = difficulty;
        state->next_round();
    });
}

void Server::stop() {
    std::call_once(state_->stopped, [state = state_.get()] {
        state->loop.quit();
        state->loop.join();
        state->checker.stop();
        state->port.reset();
    });
}

}  // namespace adit::server
