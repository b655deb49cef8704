#pragma once

#include "gpu/device.hpp"
#include "gpu/disk_cache.hpp"

namespace adit::gpu {

/// From the disk cache, or compiled and put there. Any thread may call it.
std::shared_ptr<const Kernel> stored_kernel(Device& device, const DiskCache& cache, const Source& source);

}  // namespace adit::gpu
