#pragma once

#include <string>

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/tcp.h>

// What network.cpp needs of Linux.
namespace adit::os {

using Socket = int;

inline constexpr bool closed_connections_hold_their_port = true;

inline void start_sockets() {}

inline std::string resolver_error(int error) {
    return gai_strerror(error);
}

}  // namespace adit::os
