#pragma once

#include <optional>

#include "net/address.hpp"
#include "net/login.hpp"

namespace adit::net {

/// The client's side of RFC 1928's CONNECT, with RFC 1929's login if there is one. It owns no socket.
class Socks5Handshake {
public:
    /// Bytes to send, and then the exact number to read.
    struct Step {
        Bytes send;
        size_t receive = 0;
    };

    /// A user and a password have at most this many bytes each.
    static constexpr size_t max_login_bytes = 255;

    explicit Socks5Handshake(Address destination, std::optional<Login> login = std::nullopt)
        : destination_(std::move(destination)), login_(std::move(login)) {}

    /// Takes what the last step read (at first nothing), and gives nothing once the tunnel is open. Throws an Error if
    /// the proxy refuses.
    std::optional<Step> next(ByteView received);

private:
    enum class Awaited { nothing_yet, method, login_status, reply, rest_of_reply };

    Step after_method(ByteView choice);
    Step connect();

    Address destination_;
    std::optional<Login> login_;
    Awaited awaited_ = Awaited::nothing_yet;
};

}  // namespace adit::net
