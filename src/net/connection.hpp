#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "net/address.hpp"
#include "net/event_loop.hpp"
#include "net/login.hpp"
#include "net/tls_identity.hpp"
#include "net/tls_settings.hpp"

namespace adit::net {

/// The way to a server.
struct Route {
    Address address;
    TlsSettings tls;
    std::optional<Address> proxy;                        ///< SOCKS5.
    Clock::duration timeout = std::chrono::seconds(10);  ///< For name, TCP, proxy and TLS together.
    std::optional<Login> proxy_login;
};

/// The other end of an open connection.
struct Peer {
    Address address;          ///< Numeric.
    std::string tls_version;  ///< Empty in clear text.
    std::string fingerprint;
};

/// A stream of bytes over TCP or TLS. Destroying it hangs up and ends the callbacks, and a callback may do that.
class Connection {
public:
    /// None is called from within a function of the connection.
    struct Callbacks {
        std::function<void()> on_open;
        std::function<void(std::string_view bytes)> on_data;
        std::function<void(const std::string& reason)> on_close;  ///< The last call, also if it never opened.
        std::function<void()> on_sent;  ///< If set: the system has taken all that was to be sent.
    };

    /// A peer that lets this much pile up is not reading, and is hung up on.
    static constexpr size_t max_unsent_bytes = 1_MiB;

    class Socket;

    /// Connects.
    Connection(EventLoop& loop, const Route& route, Callbacks callbacks);
    /// Takes over what an Acceptor gave. It is open already, so on_open is not called. With an identity it speaks TLS,
    /// and nothing may be sent before data has come.
    Connection(std::shared_ptr<Socket> accepted, Callbacks callbacks, const std::optional<TlsIdentity>& identity = {});
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    /// These are for an open connection.
    const Peer& peer() const;
    void send(std::string_view bytes);
    /// While reading is held, TCP slows the sender down.
    void hold_reading(bool held);
    /// Sends what is queued, and then closes with this reason.
    void finish(std::string reason);

private:
    std::shared_ptr<Socket> socket_;
};

/// Listens for connections.
class Acceptor {
public:
    using Callback = std::function<void(std::shared_ptr<Connection::Socket>)>;

    /// Throws an Error if the address cannot be had.
    Acceptor(EventLoop& loop, const Address& address, Callback on_accept);
    Acceptor(const Acceptor&) = delete;
    Acceptor& operator=(const Acceptor&) = delete;
    ~Acceptor();

    /// Numeric, and with the port that was taken.
    Address address() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace adit::net
