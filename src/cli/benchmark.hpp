#pragma once

#include <numeric>

#include "cli/commands.hpp"
#include "miner/rig.hpp"

namespace adit::cli {

struct Measurement {
    Seconds length{};
    u64 jobs = 1;
    double cpu_share = 0;
    std::vector<engine::DeviceStatus> devices;
    std::vector<double> rates;       ///< Of hashes finished on a current job.
    std::vector<double> late_rates;  ///< Of the rest.
    std::vector<std::optional<double>> watts;

    double total() const { return std::reduce(rates.begin(), rates.end()); }
};

/// Warms the rig up, and measures it for `length` on made-up jobs, whose height and interval `settings` give. Throws
/// what Rig::wait_until() throws.
Measurement measure(miner::Rig& rig, const Algorithm& algorithm, Seconds length, const Settings& settings);

}  // namespace adit::cli
