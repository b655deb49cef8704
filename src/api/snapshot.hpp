#pragma once

#include <functional>

#include "engine/device.hpp"
#include "miner/ledger.hpp"
#include "net/json.hpp"

namespace adit::api {

namespace json = boost::json;
using engine::Seconds;
using engine::Time;

/// The lengths that rates are taken over, which are XMRig's.
inline constexpr std::array rate_windows{Seconds(10), Seconds(60), Seconds(900)};

/// Hashes per second over each of `rate_windows`, where that is known.
using Rates = std::array<std::optional<double>, rate_windows.size()>;

struct DeviceReport {
    engine::DeviceStatus status;
    Rates rates;
    miner::ShareCounts shares;

    /// Its PCI address without the domain: "01:00.0".
    std::string_view short_pci_address() const;

    /// The bus of its PCI address.
    std::optional<u64> pci_bus() const;
};

/// All that the monitor tells, at one moment. Replies are made from it alone, so no client ever waits on the engine
/// or the pool, nor they on a client. Every text in it is UTF-8.
struct Snapshot {
    Time time;
    Seconds uptime{};
    std::string version;
    std::string worker;
    std::vector<std::string> pool_urls;
    bool is_paused = false;
    std::vector<DeviceReport> devices;
    std::optional<double> highest_rate;
    miner::PoolStatus pool;
    std::string not_credited;  ///< See why_uncredited().
    u64 dropped_log_lines = 0;

    /// Of all devices together.
    Rates rates() const;
    std::optional<double> watts() const;
    u64 wrong_hits() const;

    /// Empty or zero before the first job.
    std::string_view algorithm() const { return pool.job ? pool.job->work.algorithm->name : ""; }
    double difficulty() const { return pool.job ? pool.job->target.difficulty() : 0; }

    bool has_device(std::optional<u64> number) const;
    std::optional<u64> epoch() const;
    std::string pool_address() const { return pool.pool.address.host.empty() ? "" : pool.pool.address.text(); }
    Seconds connected_time() const { return time - pool.connected_since.value_or(time); }
};

/// Pauses or resumes the device of that number, or else all.
using PauseSwitch = std::function<void(bool is_paused, std::optional<size_t> number)>;

/// `text` if it is UTF-8, which JSON and Prometheus demand, and otherwise its printable form.
std::string as_utf8(std::string_view text);

/// To two decimals; as an integer if it is whole, for the sake of shell scripts; null if it is not known.
json::value figure(std::optional<double> value);

/// Rounded down.
inline json::value whole_seconds(Seconds time) {
    return static_cast<i64>(time.count());
}

/// Null for no text.
json::value text_or_null(std::string_view text);

}  // namespace adit::api
