#pragma once

#include <memory>

#include "core/bytes.hpp"
#include "core/loose_thread.hpp"
#include "sensors/sensor.hpp"

namespace adit::sensors {

/// All readings of power so far. They are evenly spaced, so two of these give the mean over the time between them.
struct PowerSum {
    double watts = 0;
    u64 readings = 0;

    std::optional<double> mean_since(const PowerSum& earlier) const {
        if (readings == earlier.readings) return std::nullopt;
        return (watts - earlier.watts) / static_cast<double>(readings - earlier.readings);
    }
};

/// Reads a sensor on a thread of its own, so that a driver that hangs holds up nobody else.
class Sampler {
public:
    using Seconds = std::chrono::duration<double>;

    /// A reading is forgotten after this many intervals without another.
    static constexpr int lifetime_in_intervals = 10;

    Sampler(Sensor sensor, Seconds interval);
    Sampler(const Sampler&) = delete;
    Sampler& operator=(const Sampler&) = delete;
    ~Sampler();

    Reading latest() const;
    PowerSum power_sum() const;

    /// Returns once there has been a first reading, or at `deadline`.
    void await_first(std::chrono::steady_clock::time_point deadline) const;

private:
    struct Record;

    Seconds interval_;
    std::shared_ptr<Record> record_;
    LooseThread thread_;
};

}  // namespace adit::sensors
