#include "api/dashboard.hpp"

#include <cmath>

namespace adit::api {
namespace {

json::object shares_entry(const miner::ShareCounts& shares) {
    return {{"accepted", shares.accepted},
            {"refused", shares.refused},
            {"stale", shares.stale},
            {"unanswered", shares.unanswered},
            {"dropped", shares.dropped}};
}

json::object device_entry(const DeviceReport& device) {
    const engine::DeviceStatus& status = device.status;
    return {{"number", status.number},
            {"label", status.label()},
            {"name", status.info.name},
            {"backend", name_of(status.info.backend)},
            {"pci_address", text_or_null(status.info.pci_address)},
            {"pci_bus", figure(device.pci_bus())},
            {"state", name_of(status.state)},
            {"is_paused", status.is_paused},
            {"problem", text_or_null(status.problem)},
            {"hashes_per_second", figure(device.rates[0])},
            {"credited_hashes_per_second", figure(device.shares.credited_rate)},
            {"ceiling_hashes_per_second", figure(status.ceiling)},
            {"temperature_celsius", figure(status.temperature_celsius)},
            {"memory_celsius", figure(status.memory_celsius)},
            {"hot_spot_celsius", figure(status.hot_spot_celsius)},
            {"fan_percent", figure(status.fan_percent)},
            {"watts", figure(status.watts)},
            {"shares", shares_entry(device.shares)},
            {"wrong_hits", status.wrong_hits},
            {"restarts", status.restarts}};
}

/// The steadiest that is known.
std::optional<double> steady_rate(const Snapshot& snapshot) {
    std::optional<double> rate;
    for (const std::optional<double> over_window : snapshot.rates())
        if (over_window) rate = over_window;
    return rate;
}

}  // namespace

json::object pool_entry(const Snapshot& snapshot, std::optional<double> rate) {
    const miner::PoolStatus& status = snapshot.pool;
    const std::optional<Seconds> wait = time_to_block(status, rate);
    const bool is_connected = status.connected_since.has_value();
    return {{"address", text_or_null(snapshot.pool_address())},
            {"is_connected", is_connected},
            {"has_work", status.has_work},
            {"is_backup", status.pool.index > 0},
            {"connected_seconds", whole_seconds(snapshot.connected_time())},
            {"protocol", text_or_null(is_connected ? protocol_name(status.pool.protocol) : "")},
            {"tls", text_or_null(status.pool.tls_version)},
            {"latency_ms", status.latency ? figure(1000 * status.latency->count()) : nullptr},
            {"difficulty", figure(std::round(snapshot.difficulty()))},
            {"height", figure(status.job ? status.job->work.height : std::nullopt)},
            {"epoch", figure(snapshot.epoch())},
            {"payee", text_or_null(status.pool.payee)},
            {"blocks", status.shares.blocks},
            {"seconds_to_block", wait ? figure(wait->count()) : nullptr},
            {"jobs", status.jobs},
            {"failures", status.failures}};
}

json::array message_list(const Snapshot& snapshot) {
    json::array list;
    for (const miner::PoolMessage& message : snapshot.pool.messages)
        list.push_back(json::object{{"age_seconds", whole_seconds(snapshot.time - message.time)},
                                    {"is_warning", message.is_warning},
                                    {"text", message.text}});
    return list;
}

json::array device_list(const Snapshot& snapshot) {
    json::array list;
    for (const DeviceReport& device : snapshot.devices) list.push_back(device_entry(device));
    return list;
}

json::object status_document(const Snapshot& snapshot, bool allows_control) {
    return {{"version", snapshot.version},
            {"worker", snapshot.worker},
            {"uptime_seconds", whole_seconds(snapshot.uptime)},
            {"algo", text_or_null(snapshot.algorithm())},
            {"is_paused", snapshot.is_paused},
            {"allows_control", allows_control},
            {"hashes_per_second", figure(snapshot.rates()[0])},
            {"credited_hashes_per_second", figure(snapshot.pool.shares.credited_rate)},
            {"is_credited", snapshot.not_credited.empty()},
            {"problem", text_or_null(snapshot.not_credited)},
            {"dropped_log_lines", snapshot.dropped_log_lines},
            {"watts", figure(snapshot.watts())},
            {"shares", shares_entry(snapshot.pool.shares)},
            {"pool", pool_entry(snapshot, steady_rate(snapshot))},
            {"devices", device_list(snapshot)},
            {"messages", message_list(snapshot)}};
}

json::object history_document(const History::Span& span) {
    json::array points;
    for (const std::vector<double>& rates : span.points) {
        json::array point;
        for (const double rate : rates) point.push_back(figure(rate));
        points.push_back(std::move(point));
    }
    return {{"step_seconds", span.step_seconds}, {"max_points", span.max_points}, {"points", std::move(points)}};
}

}  // namespace adit::api
