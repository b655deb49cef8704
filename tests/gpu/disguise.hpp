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

/// Replaces the first `old_text`, if there is one.
void replace_in(std::string& text, std::string_view old_text, std::string_view new_text);

}  // namespace adit::test
