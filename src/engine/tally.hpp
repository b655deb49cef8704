#pragma once

#include "engine/device.hpp"
#include "engine/meter.hpp"

namespace adit::engine {

/// Keeps the counts and times of one device. One thread at a time calls it.
class Tally {
public:
    Tally(size_t number, const ProcessorInfo& info) : counts{.number = number, .info = info} {}

    void add_batch(u64 hashes, Time start, Time end, bool is_late);

    /// A pause runs from the end of a search, or a restart, to the first nonces of the next search.
    void begin_pause(Time time);
    void end_pause(Time time, Time jobs_arrival);
    /// Waiting for the pool, the user, the fan or memory is no pause of ours.
    void forget_pause() { pause_start_.reset(); }

    const Meter& meter() const { return meter_; }

    DeviceStatus counts;  ///< Without the state and the readings.

private:
    Meter meter_;
    std::optional<Time> pause_start_;
    Time last_arrival_;  ///< Of the job that was searched last.
};

}  // namespace adit::engine
