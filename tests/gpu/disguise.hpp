#pragma once

#include <functional>

#include "gpu/device.hpp"
#include "gpu/discovery.hpp"

namespace adit::test {

/// `adapter` with traits that a test has changed, to stand for another device. It also makes one call to the driver
/// at a time, which Oclgrind needs. Like a card that is fuller than it seems, it has no room for a buffer above
/// `room_bytes`.
gpu::Adapter with_traits(gpu::Adapter adapter, const std::function<void(gpu::Traits&)>& change,
                         u64 room_bytes = ~u64{0});

/// `adapter` with a compiler that `change`s each text first.
gpu::Adapter with_sources(gpu::Adapter adapter, const std::function<void(gpu::Source&)>& change);

}  // namespace adit::test
