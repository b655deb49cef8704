#include "api/metrics.hpp"

#include "api/exposition.hpp"

namespace adit::api {
namespace {

using Whole = const Snapshot&;
constexpr auto rig_metrics = std::to_array<Metric<Snapshot>>({
    {"uptime_seconds", "Time since mining began.", [](Whole s) -> Sample { return s.uptime.count(); }},
    {"paused", "1 while the user has paused every device.", [](Whole s) -> Sample { return s.is_paused; }},
    {"credited", "1 while the rig mines for a pool that gives fresh work and credits its shares.",
     [](Whole s) -> Sample { return s.not_credited.empty(); }},
    {"credited_hashes_per_second", "The rate that accepted shares stand for, over the last 15 minutes.",
     [](Whole s) { return s.pool.shares.credited_rate; }},
    {"log_dropped_lines_total", "Lines left out because the terminal or the log file did not take them.",
     [](Whole s) -> Sample { return s.dropped_log_lines; }},
    {"pool_connected", "1 while logged in to a pool.",
     [](Whole s) -> Sample { return s.pool.connected_since.has_value(); }},
    {"pool_index", "The pool in use or being tried: 0 for the first, more for a backup.",
     [](Whole s) -> Sample { return s.pool.pool.index; }},
    {"pool_failures_total", "Connections that failed or ended.", [](Whole s) -> Sample { return s.pool.failures; }},
    {"pool_latency_seconds", "How long the latest verdict on a share took.",
     [](Whole s) { return s.pool.latency ? Sample(s.pool.latency->count()) : Sample(); }},
    {"blocks_total", "Blocks that a node has shown in its chain.",
     [](Whole s) -> Sample { return s.pool.shares.blocks; }},
    {"jobs_total", "Jobs received.", [](Whole s) -> Sample { return s.pool.jobs; }},
    {"job_difficulty_hashes", "The hashes that a share takes on average.",
     [](Whole s) { return s.pool.job ? Sample(s.difficulty()) : Sample(); }},
    {"job_epoch", "The dataset's epoch.", [](Whole s) -> Sample { return s.epoch(); }},
});

using One = const DeviceReport&;
constexpr auto device_metrics = std::to_array<Metric<DeviceReport>>({
    {"device_hashes_total", "Hashes finished.", [](One d) -> Sample { return d.status.hashes(); }},
    {"device_accepted_hashes_total", "The sum of the difficulties of accepted shares.",
     [](One d) -> Sample { return d.shares.accepted_hashes; }},
    {"device_hashes_per_second", "The rate over the last 10 seconds.", [](One d) { return d.rates[0]; }},
    {"device_ceiling_hashes_per_second", "The rate of the bare work that limits the algorithm on this card.",
     [](One d) { return d.status.ceiling; }},
    {"device_wrong_hits_total", "Hits that the CPU computed otherwise.",
     [](One d) -> Sample { return d.status.wrong_hits; }},
    {"device_restarts_total", "Restarts after an error, a hang or a damaged dataset.",
     [](One d) -> Sample { return d.status.restarts; }},
    {"device_stale_shares_total", "Shares whose job had been replaced, whatever their outcome.",
     [](One d) -> Sample { return d.shares.stale; }},
    {"device_dropped_shares_total", "Shares not sent, though their job was current.",
     [](One d) -> Sample { return d.shares.dropped; }},
    {"device_temperature_celsius", "The card's temperature.", [](One d) { return d.status.temperature_celsius; }},
    {"device_memory_temperature_celsius", "The temperature of the card's memory.",
     [](One d) { return d.status.memory_celsius; }},
    {"device_hot_spot_temperature_celsius", "The temperature of the chip's hottest spot.",
     [](One d) { return d.status.hot_spot_celsius; }},
    {"device_fan_ratio", "The fan's speed, with 1 for full.",
     [](One d) { return d.status.fan_percent ? Sample(*d.status.fan_percent / 100) : Sample(); }},
    {"device_power_watts", "The card's power draw.", [](One d) { return d.status.watts; }},
});

void add_for_device(Exposition& out, const DeviceReport& device, Labels labels, Sample sample) {
    labels.emplace(labels.begin(), "device", std::to_string(device.status.number));
    out.add(labels, sample);
}

void add_labelled_device_metrics(Exposition& out, std::span<const DeviceReport> devices) {
    out.begin("device_info", "Always 1. The labels describe the device.");
    for (const DeviceReport& device : devices) {
        const ProcessorInfo& info = device.status.info;
        add_for_device(
            out, device,
            {{"name", info.name}, {"backend", std::string(name_of(info.backend))}, {"pci_address", info.pci_address}},
            1);
    }
    out.begin("device_state", "1 for the state that the device is in, and 0 for the others.");
    using enum engine::DeviceState;
    for (const DeviceReport& device : devices)
        for (const auto state : {idle, preparing, searching, too_small, failed, paused, too_hot, recovering})
            add_for_device(out, device, {{"state", std::string(name_of(state))}}, device.status.state == state);
    out.begin("device_shares_total", "Shares sent, by the pool's verdict.");
    for (const DeviceReport& device : devices) {
        add_for_device(out, device, {{"outcome", "accepted"}}, device.shares.accepted);
        add_for_device(out, device, {{"outcome", "rejected"}}, device.shares.rejected);
        add_for_device(out, device, {{"outcome", "unanswered"}}, device.shares.unanswered);
    }
}

}  // namespace

std::string metrics_text(const Snapshot& snapshot) {
    Exposition out;
    out.begin("info", "Always 1. The labels describe the rig and its work.");
    out.add({{"version", snapshot.version},
             {"worker", snapshot.worker},
             {"algo", std::string(snapshot.algorithm())},
             {"pool", snapshot.pool_address()}},
            1);
    out.begin("problem", "1, with the likely cause, while the rig's work is not being credited.");
    if (!snapshot.not_credited.empty()) out.add({{"cause", snapshot.not_credited}}, 1);
    out.add_all(rig_metrics, snapshot);
    for (const auto& metric : device_metrics) {
        out.begin(metric.name, metric.help);
        for (const DeviceReport& device : snapshot.devices) add_for_device(out, device, {}, metric.read(device));
    }
    add_labelled_device_metrics(out, snapshot.devices);
    return out.text();
}

}  // namespace adit::api
