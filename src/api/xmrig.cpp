#include "api/xmrig.hpp"

#include <cmath>

#include "api/dashboard.hpp"
#include "api/settings.hpp"

namespace adit::api {
namespace {

json::array xmrig_rates(const Rates& rates) {
    return {figure(rates[0]), figure(rates[1]), figure(rates[2])};
}

/// Adds what `results` and `connection` both have.
json::object with_share_times(json::object part, const Snapshot& snapshot, int version) {
    const miner::ShareCounts& shares = snapshot.pool.shares;
    const Seconds between = shares.accepted > 0 ? snapshot.uptime / static_cast<double>(shares.accepted) : Seconds();
    part["avg_time"] = whole_seconds(between);
    part["avg_time_ms"] = whole_seconds(1000 * between);
    part["hashes_total"] = figure(std::round(shares.accepted_hashes));
    if (version == 1) part["error_log"] = json::array();
    return part;
}

json::object xmrig_results(const Snapshot& snapshot) {
    const miner::ShareCounts& shares = snapshot.pool.shares;
    json::array best;
    for (const double difficulty : snapshot.pool.best) best.push_back(figure(std::floor(difficulty)));
    return {{"diff_current", figure(std::round(snapshot.difficulty()))},
            {"shares_good", shares.accepted},
            {"shares_total", shares.accepted + shares.rejected},
            {"best", std::move(best)}};
}

json::object xmrig_connection(const Snapshot& snapshot) {
    const miner::PoolStatus& status = snapshot.pool;
    return {{"pool", snapshot.pool_address()},
            {"ip", text_or_null(status.pool.ip)},
            {"uptime", whole_seconds(snapshot.connected_time())},
            {"uptime_ms", whole_seconds(1000 * snapshot.connected_time())},
            {"ping", whole_seconds(1000 * status.latency.value_or(Seconds()))},
            {"failures", status.failures},
            {"tls", text_or_null(status.pool.tls_version)},
            {"tls-fingerprint", text_or_null(status.pool.fingerprint)},
            {"algo", text_or_null(snapshot.algorithm())},
            {"diff", figure(std::round(snapshot.difficulty()))},
            {"accepted", status.shares.accepted},
            {"rejected", status.shares.rejected}};
}

json::object xmrig_hashrate(const Snapshot& snapshot, int version) {
    json::object hashrate{{"total", xmrig_rates(snapshot.rates())}, {"highest", figure(snapshot.highest_rate)}};
    if (version != 1) return hashrate;
    json::array& threads = hashrate["threads"].emplace_array();
    for (const DeviceReport& device : snapshot.devices) threads.push_back(xmrig_rates(device.rates));
    return hashrate;
}

json::object xmrig_thread(const DeviceReport& device) {
    const engine::DeviceStatus& status = device.status;
    json::array fans;
    if (status.fan_percent) fans.push_back(figure(status.fan_percent));
    return {{"index", status.number},
            {"name", status.info.name},
            {"bus_id", text_or_null(device.short_pci_address())},
            {"hashrate", xmrig_rates(device.rates)},
            {"health", json::object{{"temperature", figure(status.temperature_celsius)},
                                    {"power", figure(status.watts)},
                                    {"fan_speed", std::move(fans)}}}};
}

}  // namespace

json::object xmrig_summary(const Snapshot& snapshot, int version, bool is_restricted) {
    json::array names;
    for (const Algorithm& algorithm : algorithms()) names.emplace_back(algorithm.name);
    return {{"id", to_hex(net::sha256(bytes_of(snapshot.worker))).substr(0, 16)},
            {"worker_id", snapshot.worker},
            {"uptime", whole_seconds(snapshot.uptime)},
            {"restricted", is_restricted},
            {"version", snapshot.version},
            {"kind", "miner"},
            {"ua", "adit/" + snapshot.version},
            {"paused", snapshot.is_paused},
            {"donate_level", 0},
            {"algo", text_or_null(snapshot.algorithm())},
            {"algorithms", std::move(names)},
            {"hashrate", xmrig_hashrate(snapshot, version)},
            {"results", with_share_times(xmrig_results(snapshot), snapshot, version)},
            {"connection", with_share_times(xmrig_connection(snapshot), snapshot, version)},
            {"problem", text_or_null(snapshot.not_credited)},
            {"devices", device_list(snapshot)}};
}

json::array xmrig_backends(const Snapshot& snapshot) {
    json::array backends;
    for (const Backend backend : {Backend::cpu, Backend::opencl, Backend::cuda}) {
        Snapshot part;
        json::array threads;
        for (const DeviceReport& device : snapshot.devices) {
            if (device.status.info.backend != backend) continue;
            part.devices.push_back(device);
            threads.push_back(xmrig_thread(device));
        }
        backends.push_back(json::object{{"type", name_of(backend)},
                                        {"enabled", !part.devices.empty()},
                                        {"algo", text_or_null(part.devices.empty() ? "" : snapshot.algorithm())},
                                        {"hashrate", xmrig_rates(part.rates())},
                                        {"threads", std::move(threads)}});
    }
    return backends;
}

}  // namespace adit::api
