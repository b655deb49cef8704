#include "net/socks5.hpp"

#include "core/error.hpp"
#include "os/network.hpp"

namespace adit::net {
namespace {

constexpr u8 socks_version = 5;
constexpr u8 no_authentication = 0;
constexpr u8 user_and_password = 2;
constexpr u8 login_version = 1;
constexpr u8 connect_command = 1;
enum AddressType : u8 { ipv4 = 1, domain_name = 3, ipv6 = 4 };

Bytes connect_request(const Address& destination) {
    Bytes request{socks_version, connect_command, 0};
    const auto append = [&](ByteView bytes) {
        for (const u8 byte : bytes) request.push_back(byte);
    };
    if (const Bytes ip = os::ip_bytes(destination.host); !ip.empty()) {
        request.push_back(ip.size() == 4 ? ipv4 : ipv6);
        append(ip);
    } else {
        append(std::array<u8, 2>{domain_name, static_cast<u8>(destination.host.size())});
        append(bytes_of(destination.host));
    }
    append(std::array{static_cast<u8>(destination.port >> 8), static_cast<u8>(destination.port)});
    return request;
}

/// Takes the first five bytes of the reply to CONNECT, the last of which is the first of the bound address.
size_t rest_of_reply(ByteView start) {
    constexpr std::array refusals{"general failure",       "not allowed by its rules",  "network unreachable",
                                  "host unreachable",      "connection refused",        "time to live expired",
                                  "command not supported", "address type not supported"};
    if (const size_t code = start[1]; code != 0)
        throw Error("the proxy could not connect: {}", code <= refusals.size() ? refusals[code - 1] : "unknown error");
    constexpr size_t port_bytes = 2;
    if (start[3] == ipv4) return 4 - 1 + port_bytes;
    if (start[3] == ipv6) return 16 - 1 + port_bytes;
    if (start[3] == domain_name) return start[4] + port_bytes;
    throw Error("the proxy's reply has the unknown address type {}", start[3]);
}

}  // namespace

std::optional<Socks5Handshake::Step> Socks5Handshake::next(ByteView received) {
    switch (awaited_) {
        case Awaited::nothing_yet:
            awaited_ = Awaited::method;
            if (login_) return Step{{socks_version, 2, no_authentication, user_and_password}, 2};
            return Step{{socks_version, 1, no_authentication}, 2};
        case Awaited::method:
            return after_method(received);
        case Awaited::login_status:
            if (received[1] != 0) throw Error("the proxy has refused the login");
            return connect();
        case Awaited::reply:
            awaited_ = Awaited::rest_of_reply;
            return Step{{}, rest_of_reply(received)};
        default:
            return std::nullopt;
    }
}

Socks5Handshake::Step Socks5Handshake::after_method(ByteView choice) {
    if (choice[0] != socks_version) throw Error("the proxy does not speak SOCKS5");
    if (choice[1] == no_authentication) return connect();
    if (!login_) throw Error("the proxy wants a login; write -x USER:PASS@HOST:PORT");
    if (choice[1] != user_and_password) throw Error("the proxy wants a kind of login other than user and password");
    Bytes request{login_version};
    for (const std::string& part : {login_->user, login_->password}) {
        request.push_back(static_cast<u8>(part.size()));
        for (const u8 byte : bytes_of(part)) request.push_back(byte);
    }
    awaited_ = Awaited::login_status;
    return {std::move(request), 2};
}

Socks5Handshake::Step Socks5Handshake::connect() {
    awaited_ = Awaited::reply;
    return {connect_request(destination_), 5};
}

}  // namespace adit::net
