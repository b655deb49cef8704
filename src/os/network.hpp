#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace adit::os {

/// The IP addresses of a host, best first, or why there are none.
struct Resolution {
    std::vector<std::string> ips;
    std::string error;
};

/// Blocks for as long as the system's resolver takes.
Resolution resolve(const std::string& host);

/// The 4 or 16 bytes of an IP address in its usual notation, and otherwise none.
std::vector<std::uint8_t> ip_bytes(const std::string& text);

/// Makes a TCP socket send at once, and notice within a minute and a half that its peer has vanished.
void tune_socket(std::intptr_t socket);

/// Whether a server that has just restarted needs SO_REUSEADDR to get its port back. On Windows it does not, and the
/// option would let two servers share a port.
bool listener_needs_reuse();

}  // namespace adit::os
