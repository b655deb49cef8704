#pragma once

#include <functional>

#include "gpu/device.hpp"
#include "gpu/discovery.hpp"

namespace adit::test {

/// `adapter` with traits that a test has changed, to stand for another device.
gpu::Adapter with_traits(gpu::Adapter adapter, const std::function<void(gpu::Traits&)>& change);

/// `adapter` for a driver that, against OpenCL's specification, is not safe to call from several threads.
gpu::Adapter one_call_at_a_time(gpu::Adapter adapter);

}  // namespace adit::test
