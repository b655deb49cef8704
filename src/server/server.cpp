#include "server/server.hpp"

#include <algorithm>
#include <map>
#include <random>

#include "core/error.hpp"
#include "core/rate_limit.hpp"
#include "os/process.hpp"
#include "server/blob_slots.hpp"
#include "server/referee.hpp"

namespace adit::server {
namespace {

constexpr size_t max_miners = 10'000;
static_assert(max_miners < BlobSlot::count);

/// Below this many waiting shares every miner is read from, so a block is seen at once whatever came before it.
constexpr size_t flood_shares = 16'384;

void require_difficulty(u64 difficulty) {
    if (difficulty == 0) throw InputError("the difficulty must be at least 1");
}

Settings validated(const Settings& settings) {
    if (!settings.algorithm) throw InputError("the local pool needs an algorithm");
    if (settings.job_interval.count() < 0) throw InputError("the job interval cannot be negative");
    require_difficulty(settings.difficulty);
    return settings;
}

/// Miners must never take the descriptor that a block needs to reach the node.
size_t room_for_miners() {
    constexpr u64 spare = 256;
    os::raise_open_file_limit(max_miners + spare);
    const u64 limit = os::open_file_limit();
    return std::min<u64>(limit - std::min(limit / 2, spare), max_miners);
}

}  // namespace

struct Server::State final : MinerLink::Host {
    State(const Settings& given, Hasher& hasher, Listener& user)
        : settings(validated(given)),
          listener(user),
          rounds(settings.nodes.has_value()),
          source(make_source()),
          port(std::in_place, loop, settings.listen, most_miners,
               net::Server::Callbacks{.make_handler = [this](net::Server::Client& client) { return admit(client); },
                                      .on_turned_away = [this] { on_turned_away(); }},
               settings.tls),
          address(port->address()),
          queue(loop, hasher,
                settings.threads != 0 ? settings.threads : std::clamp(std::thread::hardware_concurrency(), 1U, 8U)),
          referee(rounds, *source, queue, workers, listener) {
        // A node may give two bridges the same header.
        if (settings.nodes && !shares_out_blobs()) last_extranonce = static_cast<u16>(std::random_device()());
    }

    std::unique_ptr<JobSource> make_source() {
        const auto on_job = [this](const JobPtr& job) { start_round(job); };
        if (!settings.nodes) return make_up_jobs(loop, settings, on_job);
        const auto on_verdict = [this](const Miner& finder, const pool::Verdict& verdict) {
            if (verdict.is_block) workers.on_block(finder);
            listener.on_solution(finder, verdict);
        };
        return take_jobs_from_nodes(loop, *settings.nodes, on_job, on_verdict, listener);
    }

    bool shares_out_blobs() const { return settings.nodes && settings.algorithm->input() == Input::blob; }

    /// Extranonces go round, so a miner that comes back does not repeat its own work.
    std::unique_ptr<MinerLink> admit(net::Server::Client& client) {
        do
            last_extranonce =
                static_cast<u16>((last_extranonce + 1U) % (shares_out_blobs() ? BlobSlot::count : 0x10000));
        while (links.contains(last_extranonce));
        auto link = std::make_unique<MinerLink>(client, ++last_miner_number, last_extranonce, settings, rounds, *this);
        links[last_extranonce] = link.get();
        return link;
    }

    void on_turned_away() {
        if (!refusal_notes.admit()) return;
        listener.on_note(pool::Severity::warning,
                         fmt::format("turned away a miner past the limit of {}{}", most_miners,
                                     most_miners < max_miners ? ", which the limit on open files sets" : ""));
    }

    void start_round(const JobPtr& job) {
        rounds.add(job, settings.difficulty);
        update_links();
        // A first hash builds the light cache, so that the first share need not wait for it.
        if (job->work.algorithm->has_table() && std::exchange(prepared_table, job->work.table) != job->work.table)
            queue.add({.attempt = {job->work, 0}});
        listener.on_job(job);
    }

    /// Without a timer, a miner whose difficulty is too high for any share would keep it until the next job.
    void update_links() {
        for (const auto& [extranonce, link] : links) link->update();
        if (settings.share_interval > Seconds())
            review_timer.start(std::chrono::ceil<Clock::duration>(settings.share_interval), [this] { update_links(); });
    }

    void on_login(const MinerLink& link) override {
        workers.on_login(link.miner());
        listener.on_login(link.miner());
    }

    void on_offer(const MinerLink& link, const Offer& offer) override {
        workers.on_difficulty(link.miner(), offer.difficulty);
    }

    bool is_flooded() const override { return queue.size() >= flood_shares; }

    void on_claim(MinerLink& link, const json::value& id, Claim claim) override {
        referee.on_claim(link, id, std::move(claim));
    }

    void on_malformed_claim(MinerLink& link, const json::value& id, const std::string& reason) override {
        referee.on_malformed_claim(link, id, reason);
    }

    void on_gone(const MinerLink& link, const std::string& reason) override {
        if (link.is_logged_in()) workers.on_leaving(link.miner());
        listener.on_disconnect(link.miner(), reason);
        queue.forget(link.miner().number);
        links.erase(link.extranonce());
    }

    Settings settings;
    Listener& listener;
    const size_t most_miners = room_for_miners();
    net::EventLoop loop;
    Rounds rounds;
    Workers workers;
    std::unique_ptr<JobSource> source;
    std::optional<net::Server> port;
    const net::Address address;
    net::Timer review_timer{loop};
    std::map<u16, MinerLink*> links;  ///< By their extranonces.
    u64 last_miner_number = 0;
    u16 last_extranonce = 0;
    TableKey prepared_table;
    RateLimit refusal_notes{5, std::chrono::seconds(10)};
    std::once_flag stopped;
    ShareQueue queue;
    Referee referee;
};

Server::Server(const Settings& settings, Hasher& hasher, Listener& listener)
    : state_(std::make_unique<State>(settings, hasher, listener)) {
    state_->source->start();
    state_->loop.start();
}

Server::~Server() {
    stop();
}

net::Address Server::address() const {
    return state_->address;
}

Counts Server::counts() const {
    return state_->workers.counts();
}

std::vector<Worker> Server::workers() const {
    return state_->workers.list();
}

void Server::set_difficulty(u64 difficulty) {
    require_difficulty(difficulty);
    state_->loop.post([state = state_.get(), difficulty] {
        state->settings.difficulty = difficulty;
        state->source->renew();
    });
}

void Server::stop() {
    std::call_once(state_->stopped, [state = state_.get()] {
        state->queue.stop();
        state->source->stop();
        // In turn, so that the last verdicts are heard first.
        state->loop.post([state] { state->loop.quit(); });
        state->loop.join();
        state->port.reset();
    });
}

}  // namespace adit::server
