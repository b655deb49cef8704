#pragma once

#include <functional>
#include <stop_token>

#include "core/bytes.hpp"

namespace adit {

/// Runs `task` on `count` threads, the caller's among them, and tells each its number. The first exception stops the
/// others and is rethrown.
void run_on_threads(u32 count, const std::stop_token& stop,
                    const std::function<void(u32, const std::stop_token&)>& task);

/// Calls `task` once for each index below `count`, on up to `threads` threads that take the indices in rising order.
void for_each_index(size_t count, u32 threads, const std::stop_token& stop,
                    const std::function<void(size_t, const std::stop_token&)>& task);

}  // namespace adit
