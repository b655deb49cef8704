#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "algo/cache_store.hpp"
#include "gpu/options.hpp"
#include "search/processor.hpp"

namespace adit::gpu {

class Device;

/// A device as one back end offers it, not yet opened.
struct Adapter {
    ProcessorInfo info;
    std::function<std::unique_ptr<Device>()> open;
};

/// A card that a driver lists, and that adit cannot use through it.
struct UnusableCard {
    ProcessorInfo info;
    std::string problem;
};

/// All that a back end says of a rig.
struct Survey {
    std::vector<Adapter> adapters;
    std::string problem;     ///< If it is broken or has no adapters, a sentence that says why.
    bool is_broken = false;  ///< A driver is installed but hangs or fails, so there may be more cards.
    std::vector<UnusableCard> unusable;
    std::vector<std::string> notes;  ///< On what was passed over.
};

/// A driver may take seconds to start each card of a rig.
inline constexpr std::chrono::seconds usual_driver_timeout{60};

/// Opens the drivers of Backend::cuda or Backend::opencl and lists their devices. A missing driver is no error, and one
/// that has not answered within `timeout` is left behind on a thread of its own.
Survey survey(Backend backend, std::chrono::duration<double> timeout = usual_driver_timeout);

/// Cheap, since the device is opened only when a searcher is made. `caches` outlives the processor.
std::unique_ptr<Processor> make_processor(Adapter adapter, Options options, CacheStore& caches);

}  // namespace adit::gpu
