#include "cli/monitoring.hpp"

#include <algorithm>

#include "pool/secret.hpp"
#include "pool/url.hpp"

namespace adit::cli {
namespace {

api::Settings monitor_settings(const Settings& settings) {
    const config::Monitoring& given = settings.monitoring;
    api::Settings result{
        .http = {.secret = given.http_token, .wants_control = !given.http_is_restricted},
        .rpc = {.address = given.api, .secret = given.api_password, .wants_control = !given.api_is_read_only},
        .version = ADIT_VERSION,
        .worker = given.worker_id,
        .pool_urls = pool_urls(settings.client)};
    if (given.http_port) result.http.address = {given.http_host, *given.http_port};
    for (const pool::PoolSettings& pool : settings.client.pools)
        if (result.worker.empty()) result.worker = pool::public_worker(pool);
    return result;
}

void log_port(Log& log, std::string_view lead, const net::Address& address, const api::Access& access,
              std::string_view secret_option) {
    log.say(Tone::plain, "{}{} ({})", lead, address.text(), access.allows_control() ? "may pause" : "read-only");
    if (access.secret.empty() && !address.is_loopback())
        log.say(Tone::warning, "Whoever reaches {} can watch this rig; {} prevents that", address.text(),
                secret_option);
}

}  // namespace

std::vector<std::string> pool_urls(const pool::ClientSettings& client) {
    std::vector<std::string> urls(client.pools.size());
    std::ranges::transform(client.pools, urls.begin(), pool::display_url);
    return urls;
}

std::unique_ptr<api::Monitor> start_monitor(const Settings& given, Context& context, miner::Rig& rig,
                                            const miner::Ledger& ledger) {
    api::Settings settings = monitor_settings(given);
    settings.dropped_log_lines = [&log = context.log] { return log.dropped_lines(); };
    if (!settings.http.address && !settings.rpc.address) return nullptr;
    auto monitor = std::make_unique<api::Monitor>(
        settings, rig.engine(), ledger,
        [&rig](bool is_paused, std::optional<size_t> number) { rig.set_paused(is_paused, number, "through the API"); });
    if (const auto& address = monitor->http_address()) {
        log_port(context.log, "Dashboard and HTTP API at http://", *address, settings.http, "--http-access-token");
        if (settings.http.wants_control && !settings.http.allows_control())
            context.log.say(Tone::warning, "--http-no-restricted has no effect without --http-access-token");
    }
    if (const auto& address = monitor->rpc_address())
        log_port(context.log, "JSON-RPC API at ", *address, settings.rpc, "--api-password");
    return monitor;
}

std::unique_ptr<api::PoolMonitor> start_monitor(const Settings& given, Log& log, const server::Server& server,
                                                const miner::Ledger& ledger) {
    const api::Settings settings = monitor_settings(given);
    if (!settings.http.address) return nullptr;
    auto monitor = std::make_unique<api::PoolMonitor>(settings, server, ledger);
    log_port(log, "Dashboard and HTTP API at http://", monitor->address(), settings.http, "--http-access-token");
    return monitor;
}

}  // namespace adit::cli
