#include "api/pool_documents.hpp"

#include "api/dashboard.hpp"
#include "api/exposition.hpp"

namespace adit::api {
namespace {

using server::Worker;

constexpr auto outcomes =
    std::to_array<std::pair<std::string_view, u64 server::Counts::*>>({{"accepted", &server::Counts::accepted},
                                                                       {"stale", &server::Counts::stale},
                                                                       {"invalid", &server::Counts::invalid},
                                                                       {"duplicate", &server::Counts::duplicate}});

using Bridge = const PoolSnapshot&;
constexpr auto bridge_metrics = std::to_array<Metric<PoolSnapshot>>({
    {"bridge_uptime_seconds", "Time since it began.", [](Bridge s) -> Sample { return s.whole.uptime.count(); }},
    {"bridge_ready", "1 while it has fresh work to give out.",
     [](Bridge s) -> Sample { return s.whole.not_credited.empty(); }},
    {"bridge_connections", "Miners that are logged in.",
     [](Bridge s) -> Sample { return total_connections(s.workers); }},
    {"bridge_hashes_per_second", "The rate of all workers, by their shares.",
     [](Bridge s) -> Sample { return total_rate(s.workers); }},
    {"bridge_jobs_total", "Jobs given out.", [](Bridge s) -> Sample { return s.whole.pool.jobs; }},
    {"bridge_node_failures_total", "Connections to a node that failed or ended.",
     [](Bridge s) -> Sample { return s.whole.pool.failures; }},
    {"bridge_blocks_total", "Blocks that a node has shown in its chain.",
     [](Bridge s) -> Sample { return s.whole.pool.shares.blocks; }},
    {"bridge_block_difficulty_hashes", "The hashes that a block takes on average.",
     [](Bridge s) { return s.whole.pool.pool.is_solo ? Sample(s.whole.difficulty()) : Sample(); }},
});

constexpr auto worker_metrics = std::to_array<Metric<Worker>>({
    {"worker_connections", "0 once it has left.", [](const Worker& w) -> Sample { return w.connections; }},
    {"worker_hashes_per_second", "Its rate by its shares, mostly those of the last 10 minutes.",
     [](const Worker& w) -> Sample { return w.hashes_per_second; }},
    {"worker_difficulty_hashes", "The hashes that one of its shares takes on average.",
     [](const Worker& w) -> Sample { return w.difficulty; }},
    {"worker_blocks_total", "Its blocks that a node has shown in its chain.",
     [](const Worker& w) -> Sample { return w.blocks; }},
});

json::object counts_entry(const server::Counts& counts) {
    json::object entry;
    for (const auto& [name, count] : outcomes) entry[name] = counts.*count;
    return entry;
}

json::object worker_entry(const Worker& worker) {
    return {{"name", worker.name},
            {"host", worker.host},
            {"dialect", worker.dialect},
            {"connections", worker.connections},
            {"difficulty", worker.difficulty},
            {"hashes_per_second", figure(worker.hashes_per_second)},
            {"shares", counts_entry(worker.shares)},
            {"blocks", worker.blocks},
            {"last_share_seconds", worker.since_last_share ? whole_seconds(*worker.since_last_share) : nullptr}};
}

}  // namespace

double total_rate(std::span<const Worker> workers) {
    double rate = 0;
    for (const Worker& worker : workers) rate += worker.hashes_per_second;
    return rate;
}

size_t total_connections(std::span<const Worker> workers) {
    size_t connections = 0;
    for (const Worker& worker : workers) connections += worker.connections;
    return connections;
}

json::object status_document(const PoolSnapshot& snapshot) {
    const Snapshot& whole = snapshot.whole;
    const double rate = total_rate(snapshot.workers);
    json::array workers;
    for (const Worker& worker : snapshot.workers) workers.push_back(worker_entry(worker));
    return {{"version", whole.version},
            {"name", whole.worker},
            {"uptime_seconds", whole_seconds(whole.uptime)},
            {"algo", text_or_null(whole.algorithm())},
            {"problem", text_or_null(whole.not_credited)},
            {"hashes_per_second", figure(rate)},
            {"connections", total_connections(snapshot.workers)},
            {"shares", counts_entry(snapshot.shares)},
            {"node", snapshot.has_node ? json::value(pool_entry(whole, rate)) : nullptr},
            {"workers", std::move(workers)},
            {"messages", message_list(whole)}};
}

std::string metrics_text(const PoolSnapshot& snapshot) {
    const Snapshot& whole = snapshot.whole;
    Exposition out;
    out.begin("bridge_info", "Always 1. The labels describe the bridge and its work.");
    out.add({{"version", whole.version},
             {"name", whole.worker},
             {"algo", std::string(whole.algorithm())},
             {"node", whole.pool_address()}},
            1);
    out.begin("bridge_problem", "1, with the likely cause, while it has no fresh work to give out.");
    if (!whole.not_credited.empty()) out.add({{"cause", whole.not_credited}}, 1);
    out.add_all(bridge_metrics, snapshot);
    for (const auto& metric : worker_metrics) {
        out.begin(metric.name, metric.help);
        for (const Worker& worker : snapshot.workers)
            out.add({{"worker", worker.name}, {"host", worker.host}}, metric.read(worker));
    }
    out.begin("worker_shares_total", "Its shares, by what the bridge made of them.");
    for (const Worker& worker : snapshot.workers)
        for (const auto& [name, count] : outcomes)
            out.add({{"worker", worker.name}, {"host", worker.host}, {"outcome", std::string(name)}},
                    worker.shares.*count);
    return out.text();
}

}  // namespace adit::api
