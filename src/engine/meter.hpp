#pragma once

#include <deque>
#include <optional>

#include "core/bytes.hpp"
#include "engine/clock.hpp"

namespace adit::engine {

/// Turns finished batches into rates. A batch may take seconds and overlap others, so counting those that end within
/// a window would be wrong by a batch at each edge. Each batch's hashes are spread over the time that it ran instead.
class Meter {
public:
    /// Rates are known this far back.
    static constexpr Seconds history{3600};

    void add(u64 hashes, Time start, Time end);

    /// Hashes per second between two times. It is final once the batches that began before `to` have been added.
    double rate_between(Time from, Time to) const;

    /// The rate over the latest stretch of up to `length` that no running batch reaches into. Nothing while that is too
    /// short to tell.
    std::optional<double> recent_rate(Seconds length, Time time) const;

private:
    static constexpr Seconds slot_length{0.1};

    double position_of(Time time) const { return (time - *origin_) / slot_length; }

    std::optional<Time> origin_;  ///< The start of the first batch, and of slot 0.
    Seconds last_batch_length_{};
    i64 first_slot_ = 0;
    std::deque<double> slots_;  ///< Hashes, from `first_slot_` on.
};

}  // namespace adit::engine
