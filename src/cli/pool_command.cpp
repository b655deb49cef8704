#include "api/pool_documents.hpp"
#include "cli/local_pool.hpp"
#include "cli/monitoring.hpp"
#include "cli/pool_log.hpp"

namespace adit::cli {
namespace {

constexpr Seconds usual_share_interval{10};

server::Settings pool_settings(const Settings& settings) {
    const bool is_bridge = !settings.client.pools.empty();
    // A node's blocks settle which of a coin's algorithms it is.
    const Algorithm& algorithm = is_bridge ? *settings.algorithm->candidates().back() : fixed_algorithm(settings);
    server::Settings pool = local_pool_settings(settings, algorithm, algorithm.facts().local_difficulty);
    pool.threads = settings.cpu.threads.value_or(0);
    if (is_bridge) pool.nodes = settings.client;
    pool.share_interval = settings.share_interval.value_or(is_bridge ? usual_share_interval : Seconds());
    pool.password = settings.rig_password;
    if (const std::string& certificate = settings.rig_certificate_file; !certificate.empty())
        pool.tls.emplace(certificate, settings.rig_key_file.empty() ? certificate : settings.rig_key_file);
    return pool;
}

void log_opening(Log& log, const server::Settings& pool, const net::Address& address) {
    log.say(Tone::strong, "Listening on {} for {} miners", address.text(), pool.algorithm->name);
    if (pool.tls)
        log.say(Tone::plain, "Miners must use TLS, and can pin it with --tls-fingerprint {}", pool.tls->fingerprint());
    if (pool.nodes && pool.password.empty() && !address.is_loopback())
        log.say(Tone::warning, "Whoever reaches {} can connect to this bridge; --rig-password prevents that",
                address.text());
}

std::string counts_text(const server::Counts& counts) {
    return fmt::format("{} accepted, {} stale, {} invalid, {} duplicate", counts.accepted, counts.stale, counts.invalid,
                       counts.duplicate);
}

void log_status(Log& log, const server::Server& server, const miner::PoolStatus& node) {
    const std::vector<server::Worker> workers = server.workers();
    const double rate = api::total_rate(workers);
    log.say(node.doubt.empty() ? Tone::strong : Tone::warning, "Rate {} from {} | {}{}{}", format_rate(rate),
            counted(api::total_connections(workers), "miner"), counts_text(server.counts()),
            miner::blocks_text(node, rate), node.doubt.empty() ? "" : " | NO BLOCK CAN BE FOUND: " + node.doubt);
}

}  // namespace

int run_pool(const Settings& settings, Context& context) {
    const server::Settings pool = pool_settings(settings);
    miner::Alarm alarm;
    miner::Ledger ledger;
    PoolLog listener(context, ledger, alarm, pool.nodes.has_value());
    server::Server server(pool, context.verifier, listener);
    log_opening(context.log, pool, server.address());
    const auto monitor = start_monitor(settings, context.log, server, ledger);

    const auto log_summary = [&] {
        server.stop();
        context.log.say(Tone::strong, "Summary: {}{}", counts_text(server.counts()),
                        pool.nodes ? fmt::format("; {} found", counted(ledger.shares().blocks, "block")) : "");
    };
    const auto lacks_shares = [&] { return settings.shares > server.counts().accepted; };
    const auto next_status_time = [&] {
        const bool has_status = pool.nodes && settings.status_interval > Seconds();
        return has_status ? engine::now() + std::max(settings.status_interval, Seconds(0.1)) : miner::Alarm::never;
    };
    const engine::Time end = miner::Alarm::after(settings.duration);
    try {
        for (engine::Time status_time = next_status_time();
             engine::now() < end && (!settings.shares || lacks_shares());) {
            alarm.sleep_until(std::min(end, status_time), context.stop);
            if (engine::now() < status_time) continue;
            log_status(context.log, server, ledger.status());
            status_time = next_status_time();
        }
    } catch (const Cancelled&) {
        log_summary();
        throw;
    }
    log_summary();
    if (pool.nodes && ledger.status().jobs == 0) throw Error("no node sent a job in the time given");
    if (lacks_shares()) throw Error("the time ran out before {} had come", counted(*settings.shares, "share"));
    return 0;
}

}  // namespace adit::cli
