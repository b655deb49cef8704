#pragma once

#include <string_view>

#include "algo/job.hpp"
#include "engine/device.hpp"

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

    /// Every nonce of the job has been handed out, so the devices idle until other work comes.
    virtual void nonces_used_up(const Job& /*job*/) {}

    /// These pass on what a searcher tells its Reporter.
    virtual void note(const DeviceStatus& /*device*/, std::string_view /*text*/) {}
    virtual void dataset_progress(const DeviceStatus& /*device*/, const ethash::Epoch& /*epoch*/, double /*fraction*/) {
    }
    virtual void dataset_built(const DeviceStatus& /*device*/, const ethash::Epoch& /*epoch*/, double /*seconds*/) {}
};

}  // namespace adit::engine
