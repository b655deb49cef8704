#pragma once

#include <optional>

#include "algo/cache_store.hpp"
#include "engine/clock.hpp"

namespace adit::engine {

struct HeatLimits {
    double pause_at_celsius = 90;
    double resume_at_celsius = 75;

    /// Memory and hot spot run far above the core by design, so they have a limit of their own.
    std::optional<double> memory_pause_celsius = 105;
    static constexpr double memory_cooling = 15;  ///< They resume this far below it.
};

/// How an engine looks after its devices. The defaults suit a rig that nobody watches.
struct Policy {
    /// Whether devices are restarted and datasets spot-checked. Otherwise a device fails at its first error or hang.
    bool recovers = true;
    u32 most_restarts = 5;      ///< In a row.
    Seconds first_back_off{1};  ///< It doubles with each restart in a row.
    Seconds healthy_time{300};  ///< Mining for this long ends a row.
    Seconds spot_check_interval{30};
    Seconds memory_retry_interval{30};  ///< Another program may have freed what a device lacked.

    Seconds search_silence{30};        ///< Without a batch, unless batches are known to be long.
    Seconds preparation_silence{600};  ///< Compiling and tuning give no sign of life.
    Seconds hang_grace{15};            ///< For a hung device to heed the request to stop.
    Seconds shutdown_patience{10};

    Seconds sensor_interval{1};
    Seconds supervision_interval{0.5};

    bool measures_ceiling = true;  ///< Which delays the first search of an algorithm by some tenths of a second.

    bool prepares_ahead = true;    ///< For the next epoch.
    CacheStore* caches = nullptr;  ///< Where to build its light cache ahead, if anywhere.
};

}  // namespace adit::engine
