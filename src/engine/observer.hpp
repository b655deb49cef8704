#pragma once

#include <string_view>

#include "algo/job.hpp"
#include "engine/device.hpp"
#include "engine/thermostat.hpp"

namespace adit::engine {

/// Hears what happens in an engine. Calls come from the engine's threads, several at once, and hold none of its locks.
class Observer {
public:
    virtual ~Observer() = default;

    virtual void share_found(const Share& share) = 0;

    /// A hit was dropped, because the CPU computed another digest for it or could not compute one.
    virtual void hit_dropped(const DeviceStatus& /*device*/, std::string_view /*reason*/) {}

    /// The device has passed the known-answer test for a new algorithm or epoch, and finished a first batch of it.
    virtual void device_started(const DeviceStatus& /*device*/, const Work& /*work*/) {}

    /// The device has failed, or is too small for the work.
    virtual void device_stopped(const DeviceStatus& /*device*/) {}

    /// The device has erred, hung or hashed wrongly. It is closed, and opened again after `back_off`.
    virtual void device_restarting(const DeviceStatus& /*device*/, Seconds /*back_off*/) {}

    /// The device pauses because of its temperature, or resumes.
    virtual void heat_changed(const DeviceStatus& /*device*/, const HeatChange& /*change*/) {}

    /// The card gives no temperature, so that no limit protects it. This comes once.
    virtual void sensor_is_missing(const DeviceStatus& /*device*/) {}

    /// The engine is ending without the device's thread, which is stuck in its driver. Should it come back, it may use
    /// what its processor was given, so the process is best ended without running destructors.
    virtual void device_left_behind(const DeviceStatus& /*device*/) {}

    /// Every nonce of the job has been handed out, so the devices idle until other work comes.
    virtual void nonces_used_up(const Job& /*job*/) {}

    /// These pass on what a searcher tells its Reporter.
    virtual void note(const DeviceStatus& /*device*/, std::string_view /*text*/) {}
    virtual void dataset_progress(const DeviceStatus& /*device*/, const TableKey& /*table*/, double /*fraction*/) {}
    virtual void dataset_built(const DeviceStatus& /*device*/, const TableKey& /*table*/, double /*seconds*/) {}
};

}  // namespace adit::engine
