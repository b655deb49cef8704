#pragma once

#include <optional>

#include "net/address.hpp"

namespace adit::net {

/// The client's side of RFC 1928's CONNECT, without authentication. It owns no socket.
class Socks5Handshake {
public:
    /// Bytes to send, and then the exact number to read.
    struct Step {
        Bytes send;
        size_t receive = 0;
    };

    explicit Socks5Handshake(Address destination) : destination_(std::move(destination)) {}

    /// Takes what the last step read (at first nothing), and gives nothing once the tunnel is open. Throws an Error if
    /// the proxy refuses.
    std::optional<Step> next(ByteView received);

private:
    Address destination_;
    int steps_taken_ = 0;
};

}  // namespace adit::net
