#pragma once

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

struct Discovery {
    std::vector<Adapter> adapters;
    std::string problem;  ///< With no adapters, a sentence that says why: no driver, no NVRTC, no device.
};

/// Opens the driver of Backend::cuda or Backend::opencl and lists its devices. A missing driver is no error.
Discovery discover(Backend backend);

/// Cheap, since the device is opened only when a searcher is made. `caches` outlives the processor.
std::unique_ptr<Processor> make_processor(Adapter adapter, Options options, CacheStore& caches);

}  // namespace adit::gpu
