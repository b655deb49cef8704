#pragma once

#include <string>
#include <system_error>

#include <winsock2.h>
#include <ws2tcpip.h>

// What network.cpp needs of Windows.
namespace adit::os {

using Socket = SOCKET;

inline constexpr bool closed_connections_hold_their_port = false;

inline void start_sockets() {
    static WSADATA details;
    [[maybe_unused]] static const int once = WSAStartup(MAKEWORD(2, 2), &details);
}

inline std::string resolver_error(int error) {
    return std::system_category().message(error);
}

}  // namespace adit::os
