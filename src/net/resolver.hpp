#pragma once

#include <functional>
#include <string>
#include <vector>

#include "net/address.hpp"
#include "net/event_loop.hpp"

namespace adit::net {

/// The IP addresses of a host, best first, or why there are none.
struct Resolution {
    std::vector<std::string> ips;
    std::string error;
};

/// Blocks for as long as the system's resolver takes.
Resolution resolve(const std::string& host);

/// Calls back on the loop, if it still runs by then. A slow name server never holds up the loop's end.
void resolve(EventLoop& loop, const Address& address, std::function<void(const Resolution&)> callback);

}  // namespace adit::net
