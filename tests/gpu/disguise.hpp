#pragma once

#include <functional>

#include "gpu/device.hpp"
#include "gpu/discovery.hpp"

namespace adit::test {

/// `adapter` with traits that a test has changed, to stand for another device. It also makes one call to the driver
/// at a time, which Oclgrind needs.
gpu::Adapter with_traits(gpu::Adapter adapter, const std::function<void(gpu::Traits&)>& change);

}  // namespace adit::test
