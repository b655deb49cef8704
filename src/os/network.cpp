#include "os/network.hpp"

#include <array>
#include <memory>

#include "sockets.hpp"  // The one of this system.

namespace adit::os {

Resolution resolve(const std::string& host) {
    start_sockets();
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo* first = nullptr;
    if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &first))
        return {.error = "cannot resolve " + host + ": " + resolver_error(error)};
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(first, freeaddrinfo);
    Resolution resolution;
    for (const addrinfo* entry = first; entry; entry = entry->ai_next) {
        std::array<char, NI_MAXHOST> ip{};
        if (getnameinfo(entry->ai_addr, static_cast<socklen_t>(entry->ai_addrlen), ip.data(), NI_MAXHOST, nullptr, 0,
                        NI_NUMERICHOST) == 0)
            resolution.ips.emplace_back(ip.data());
    }
    if (resolution.ips.empty()) resolution.error = host + " has no address";
    return resolution;
}

std::vector<std::uint8_t> ip_bytes(const std::string& text) {
    std::vector<std::uint8_t> bytes(16);
    if (inet_pton(AF_INET6, text.c_str(), bytes.data()) != 1)
        bytes.resize(inet_pton(AF_INET, text.c_str(), bytes.data()) == 1 ? 4 : 0);
    return bytes;
}

void tune_socket(std::intptr_t socket) {
    const auto set = [&](int level, int option, int value) {
        setsockopt(static_cast<Socket>(socket), level, option, reinterpret_cast<const char*>(&value), sizeof value);
    };
    set(IPPROTO_TCP, TCP_NODELAY, 1);
    set(SOL_SOCKET, SO_KEEPALIVE, 1);
    set(IPPROTO_TCP, TCP_KEEPIDLE, 60);
    set(IPPROTO_TCP, TCP_KEEPINTVL, 10);
    set(IPPROTO_TCP, TCP_KEEPCNT, 3);
}

bool listener_needs_reuse() {
    return closed_connections_hold_their_port;
}

}  // namespace adit::os
