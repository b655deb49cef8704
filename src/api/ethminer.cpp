#include "api/ethminer.hpp"

#include <cmath>

#include "core/error.hpp"

namespace adit::api {
namespace {

/// ethminer writes 0 for what it does not know.
i64 rounded(std::optional<double> value) {
    return std::llround(value.value_or(0));
}

i64 kilohashes(const Rates& rates) {
    return rounded(rates[0].value_or(0) / 1000);
}

std::string hex_rate(const Rates& rates) {
    return fmt::format("0x{:08x}", rounded(rates[0]));
}

json::array ethminer_shares(const Snapshot& snapshot, const miner::ShareCounts& shares, u64 wrong_hits) {
    const Seconds since_last = shares.last_accepted ? snapshot.time - *shares.last_accepted : snapshot.uptime;
    return {shares.accepted, shares.rejected, wrong_hits, whole_seconds(since_last)};
}

json::object ethminer_device(const Snapshot& snapshot, const DeviceReport& device) {
    using enum engine::DeviceState;
    const engine::DeviceStatus& status = device.status;
    const bool is_held = status.state != searching && status.state != preparing;
    json::object hardware{{"name", status.info.name},
                          {"pci", device.short_pci_address()},
                          {"type", status.info.is_gpu ? "GPU" : "CPU"},
                          {"sensors", json::array{rounded(status.temperature_celsius), rounded(status.fan_percent),
                                                  rounded(status.watts)}}};
    json::object mining{{"hashrate", hex_rate(device.rates)},
                        {"paused", is_held},
                        {"pause_reason", text_or_null(is_held ? name_of(status.state) : "")},
                        {"shares", ethminer_shares(snapshot, device.shares, status.wrong_hits)}};
    // All devices draw from one counter, so each has the job's whole range.
    const NonceSpace nonces = snapshot.pool.job ? snapshot.pool.job->nonces : NonceSpace();
    mining["segment"] = json::array{fmt::format("0x{:016x}", nonces.prefix),
                                    fmt::format("0x{:016x}", nonces.prefix | nonces.free_mask())};
    return {{"_index", status.number},
            {"_mode", std::array{"CPU", "CUDA", "OpenCL"}.at(static_cast<size_t>(status.info.backend))},
            {"hardware", std::move(hardware)},
            {"mining", std::move(mining)}};
}

}  // namespace

json::array ethminer_stat1(const Snapshot& snapshot) {
    std::string rates;
    std::string second_coin;
    std::string sensors;
    for (const DeviceReport& device : snapshot.devices) {
        const std::string_view separator = rates.empty() ? "" : ";";
        rates += fmt::format("{}{}", separator, kilohashes(device.rates));
        second_coin += fmt::format("{}off", separator);
        sensors += fmt::format("{}{};{}", separator, rounded(device.status.temperature_celsius),
                               rounded(device.status.fan_percent));
    }
    const miner::ShareCounts& shares = snapshot.pool.shares;
    return {"adit-" + snapshot.version,
            std::to_string(std::chrono::floor<std::chrono::minutes>(snapshot.uptime).count()),
            fmt::format("{};{};{}", kilohashes(snapshot.rates()), shares.accepted, shares.rejected),
            rates,
            "0;0;0",
            second_coin,
            sensors,
            snapshot.pool_address(),
            fmt::format("{};{};0;0", snapshot.wrong_hits(), snapshot.pool.switches)};
}

json::object ethminer_stat_detail(const Snapshot& snapshot) {
    const miner::PoolStatus& status = snapshot.pool;
    json::array devices;
    for (const DeviceReport& device : snapshot.devices) devices.push_back(ethminer_device(snapshot, device));
    return {{"connection", json::object{{"connected", status.connected_since.has_value()},
                                        {"switches", status.switches},
                                        {"uri", snapshot.pool_urls.at(status.pool.index)}}},
            {"host", json::object{{"name", snapshot.worker},
                                  {"runtime", whole_seconds(snapshot.uptime)},
                                  {"version", "adit-" + snapshot.version}}},
            {"mining", json::object{{"difficulty", figure(std::round(snapshot.difficulty()))},
                                    {"epoch", snapshot.epoch().value_or(0)},
                                    {"epoch_changes", status.epoch_changes},
                                    {"hashrate", hex_rate(snapshot.rates())},
                                    {"shares", ethminer_shares(snapshot, status.shares, snapshot.wrong_hits())}}},
            {"monitors", nullptr},
            {"devices", std::move(devices)}};
}

json::array ethminer_connections(const Snapshot& snapshot) {
    json::array connections;
    for (size_t i = 0; i < snapshot.pool_urls.size(); ++i)
        connections.push_back(
            json::object{{"index", i}, {"active", i == snapshot.pool.pool.index}, {"uri", snapshot.pool_urls[i]}});
    return connections;
}

}  // namespace adit::api
