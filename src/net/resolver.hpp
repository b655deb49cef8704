#pragma once

#include <functional>
#include <string>
#include <vector>

#include "net/address.hpp"
#include "net/event_loop.hpp"
#include "os/network.hpp"

namespace adit::net {

using os::Resolution;

/// Calls back on the loop, if it still runs by then. A slow name server never holds up the loop's end.
void resolve(EventLoop& loop, const Address& address, std::function<void(const Resolution&)> callback);

}  // namespace adit::net
