#pragma once

#include <map>
#include <mutex>

#include "engine/device.hpp"
#include "miner/log.hpp"

namespace adit::miner {

/// Tells how the building of datasets gets on: with a bar on a terminal, and otherwise with a line for each tenth. Any
/// thread may call it.
class Builds {
public:
    explicit Builds(Log& log) : log_(log) {}
    Builds(const Builds&) = delete;
    Builds& operator=(const Builds&) = delete;
    ~Builds() { log_.remove_footer(); }

    /// Gives whether the build is new, so that draw() is due.
    bool advance(const engine::DeviceStatus& device, const TableKey& table, double fraction);
    void finish(const engine::DeviceStatus& device, const TableKey& table, double seconds);

    /// Brings the bar up to date, and gives the time at which to do so again.
    engine::Time draw(std::span<const engine::DeviceStatus> devices);

private:
    struct Build {
        engine::Time start;
        engine::Time told_at;
        double told_fraction = 0;
        double fraction = 0;
    };

    Log& log_;
    std::mutex mutex_;
    std::map<size_t, Build> builds_;  ///< By device.
};

}  // namespace adit::miner
