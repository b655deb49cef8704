#include "net/connection.hpp"

#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/write.hpp>

#include "core/error.hpp"
#include "net/loop_core.hpp"
#include "net/resolver.hpp"
#include "net/socks5.hpp"
#include "net/tls.hpp"

namespace adit::net {

using asio::ip::tcp;
using boost::system::error_code;

namespace {

/// One handler type for every operation, so that Asio's templates are instantiated once each.
using Completion = std::function<void(error_code, size_t)>;

std::string describe(const error_code& error) {
    if (error == asio::error::eof || error == asio::ssl::error::stream_truncated)
        return "the other end closed the connection";
    return error.message();
}

Address address_of(const tcp::endpoint& endpoint) {
    return {endpoint.address().to_string(), endpoint.port()};
}

}  // namespace

/// Lives until its last operation has come back, which may be after its Connection has gone.
class Connection::Socket : public std::enable_shared_from_this<Socket> {
public:
    Socket(EventLoop& loop, tcp::socket socket) : socket_(std::move(socket)), deadline_(loop), patience_(loop) {}

    void dial(EventLoop& loop, const Route& route, Callbacks callbacks) {
        route_ = route;
        callbacks_ = std::move(callbacks);
        deadline_.start(route.timeout, [this] {
            fail(fmt::format("timed out after {:g} s while {}", std::chrono::duration<double>(route_.timeout).count(),
                             stage_));
        });
        resolve(loop, first_hop(), [weak = weak_from_this()](const Resolution& resolution) {
            const auto self = weak.lock();
            if (!self || self->closed_) return;
            self->untried_ips_.assign(resolution.ips.rbegin(), resolution.ips.rend());
            self->connect_to_next_ip(resolution.error);
        });
    }

    void adopt(Callbacks callbacks, const std::optional<TlsIdentity>& identity) {
        callbacks_ = std::move(callbacks);
        error_code ignored;
        peer_.address = address_of(socket_.remote_endpoint(ignored));
        os::tune_socket(socket_.native_handle());
        if (!identity) {
            read();
            return;
        }
        SSL_CTX_up_ref(identity->context());
        asio::ssl::context context(identity->context());
        tls_.emplace(socket_, context);
        shake_hands(asio::ssl::stream_base::server,
                    then("the TLS handshake failed (does it use TLS?): ", [this](size_t) { read(); }));
    }

    const Peer& peer() const { return peer_; }

    void send(std::string_view bytes) {
        if (closed_ || farewell_) return;
        if (queued_.size() > max_unsent_bytes) {
            farewell_ = "the other end has stopped reading";
            deadline_.start({}, [this] { fail(*farewell_); });
            return;
        }
        queued_ += bytes;
        write();
    }

    void hold_reading(bool held) {
        held_ = held;
        read();
    }

    void finish(std::string reason) {
        if (closed_ || farewell_) return;
        farewell_ = std::move(reason);
        deadline_.start(std::chrono::seconds(writing_.empty() ? 0 : 2), [this] { fail(*farewell_); });
    }

    void close() {
        closed_ = true;
        deadline_.cancel();
        patience_.cancel();
        close_socket();
    }

private:
    const Address& first_hop() const { return route_.proxy ? *route_.proxy : route_.address; }

    void close_socket() {
        error_code ignored;
        std::ignore = socket_.close(ignored);
    }

    void fail(const std::string& reason) {
        const auto self = shared_from_this();
        close();
        callbacks_.on_close(reason);
    }

    /// Goes on with `next` if the operation succeeds, and otherwise closes, with `context` before the reason.
    Completion then(std::string_view context, std::function<void(size_t)> next) {
        return [self = shared_from_this(), context, next = std::move(next)](error_code error, size_t bytes) {
            if (self->closed_) return;
            if (error)
                self->fail(std::string(context) + describe(error));
            else
                next(bytes);
        };
    }

    void connect_to_next_ip(const std::string& last_error) {
        if (untried_ips_.empty()) {
            fail(last_error);
            return;
        }
        stage_ = route_.proxy ? "connecting to the proxy" : "connecting";
        error_code ignored;
        const tcp::endpoint endpoint(asio::ip::make_address(untried_ips_.back(), ignored), first_hop().port);
        untried_ips_.pop_back();
        peer_.address = address_of(endpoint);
        // An address that swallows packets, as IPv6 often does, must leave time for the others.
        if (!untried_ips_.empty()) patience_.start(route_.timeout / 3, [this] { close_socket(); });
        socket_.async_connect(endpoint, [self = shared_from_this()](error_code error) { self->on_connect(error); });
    }

    void on_connect(const error_code& error) {
        if (closed_) return;
        patience_.cancel();
        if (error || !socket_.is_open()) {
            close_socket();
            connect_to_next_ip(
                fmt::format("cannot connect{}: {}", route_.proxy ? " to the proxy" : "", error.message()));
            return;
        }
        os::tune_socket(socket_.native_handle());
        if (!route_.proxy) {
            secure();
            return;
        }
        stage_ = "waiting for the proxy";
        socks_.emplace(route_.address, route_.proxy_login);
        negotiate_with_proxy(0);
    }

    void negotiate_with_proxy(size_t received_bytes) {
        std::optional<Socks5Handshake::Step> step;
        try {
            step = socks_->next(bytes_of(buffer_).first(received_bytes));
        } catch (const Error& error) {
            fail(error.what());
            return;
        }
        if (!step) {
            secure();
            return;
        }
        constexpr std::string_view context = "the proxy failed: ";
        writing_.assign(step->send.begin(), step->send.end());
        asio::async_write(socket_, asio::buffer(writing_),
                          then(context, [this, context, wanted = step->receive](size_t) {
                              writing_.clear();
                              asio::async_read(socket_, asio::buffer(buffer_, wanted),
                                               then(context, [this](size_t bytes) { negotiate_with_proxy(bytes); }));
                          }));
    }

    void secure() {
        if (!route_.tls.enabled) {
            open();
            return;
        }
        stage_ = "in the TLS handshake (is this the pool's TLS port?)";
        try {
            asio::ssl::context context(asio::ssl::context::tls_client);
            configure_context(context.native_handle(), route_.tls);
            tls_.emplace(socket_, context);
            configure_handshake(tls_->native_handle(), route_.address, route_.tls);
        } catch (const std::runtime_error& error) {
            fail(error.what());
            return;
        }
        shake_hands(asio::ssl::stream_base::client, then("the TLS handshake failed (is this the pool's TLS port?): ",
                                                         [this](size_t) { on_handshake(); }));
    }

    void shake_hands(asio::ssl::stream_base::handshake_type side, const Completion& done) {
        tls_->async_handshake(side, [done](error_code error) { done(error, 0); });
    }

    void on_handshake() {
        try {
            peer_.fingerprint = check_certificate(tls_->native_handle(), route_.tls);
        } catch (const Error& error) {
            fail(error.what());
            return;
        }
        peer_.tls_version = SSL_get_version(tls_->native_handle());
        open();
    }

    void open() {
        deadline_.cancel();
        callbacks_.on_open();
        read();
    }

    void read() {
        if (closed_ || held_ || reading_ || farewell_) return;
        reading_ = true;
        Completion done = then("", [this](size_t bytes) {
            if (!farewell_) callbacks_.on_data({buffer_.data(), bytes});
            reading_ = false;
            read();
        });
        if (tls_)
            tls_->async_read_some(asio::buffer(buffer_), std::move(done));
        else
            socket_.async_read_some(asio::buffer(buffer_), std::move(done));
    }

    void write() {
        if (!writing_.empty() || queued_.empty()) return;
        writing_.swap(queued_);
        Completion done = then("", [this](size_t) {
            writing_.clear();
            if (farewell_ && queued_.empty()) {
                fail(*farewell_);
                return;
            }
            if (queued_.empty() && callbacks_.on_sent)
                callbacks_.on_sent();
            else
                write();
        });
        if (tls_)
            asio::async_write(*tls_, asio::buffer(writing_), std::move(done));
        else
            asio::async_write(socket_, asio::buffer(writing_), std::move(done));
    }

    tcp::socket socket_;
    std::optional<asio::ssl::stream<tcp::socket&>> tls_;
    std::optional<Socks5Handshake> socks_;
    Timer deadline_;
    Timer patience_;  ///< With one of several addresses.
    Route route_;
    Callbacks callbacks_;
    Peer peer_;
    std::vector<std::string> untried_ips_;  ///< The best last.
    std::string_view stage_ = "resolving the name";
    std::array<char, 16_KiB> buffer_{};
    std::string writing_;
    std::string queued_;
    std::optional<std::string> farewell_;  ///< The reason to close once all is sent.
    bool reading_ = false;
    bool held_ = false;
    bool closed_ = false;
};

Connection::Connection(EventLoop& loop, const Route& route, Callbacks callbacks)
    : socket_(std::make_shared<Socket>(loop, tcp::socket(loop.core()->context))) {
    socket_->dial(loop, route, std::move(callbacks));
}

Connection::Connection(std::shared_ptr<Socket> accepted, Callbacks callbacks,
                       const std::optional<TlsIdentity>& identity)
    : socket_(std::move(accepted)) {
    socket_->adopt(std::move(callbacks), identity);
}

Connection::~Connection() {
    socket_->close();
}

const Peer& Connection::peer() const {
    return socket_->peer();
}

void Connection::send(std::string_view bytes) {
    socket_->send(bytes);
}

void Connection::hold_reading(bool held) {
    socket_->hold_reading(held);
}

void Connection::finish(std::string reason) {
    socket_->finish(std::move(reason));
}

struct Acceptor::State : std::enable_shared_from_this<State> {
    State(EventLoop& event_loop, const tcp::endpoint& endpoint, Callback callback)
        : loop(event_loop),
          acceptor(loop.core()->context, endpoint, os::listener_needs_reuse()),
          pause(loop),
          on_accept(std::move(callback)) {}

    void accept() {
        acceptor.async_accept([weak = weak_from_this()](error_code error, tcp::socket socket) {
            const auto self = weak.lock();
            if (!self) return;
            // Without a free descriptor the next try would fail at once too.
            if (error) {
                self->pause.start(std::chrono::milliseconds(100), [state = self.get()] { state->accept(); });
                return;
            }
            self->accept();
            self->on_accept(std::make_shared<Connection::Socket>(self->loop, std::move(socket)));
        });
    }

    EventLoop& loop;
    tcp::acceptor acceptor;
    Timer pause;
    Callback on_accept;
};

Acceptor::Acceptor(EventLoop& loop, const Address& address, Callback on_accept) {
    const Resolution resolution = os::resolve(address.host);
    if (resolution.ips.empty()) throw Error("{}", resolution.error);
    try {
        const tcp::endpoint endpoint(asio::ip::make_address(resolution.ips.front()), address.port);
        state_ = std::make_shared<State>(loop, endpoint, std::move(on_accept));
    } catch (const boost::system::system_error& error) {
        throw Error("cannot listen on {}: {}", address.text(), error.code().message());
    }
    // Like every other operation, it begins on the loop's thread.
    loop.post([weak = std::weak_ptr(state_)] {
        if (const auto state = weak.lock()) state->accept();
    });
}

Acceptor::~Acceptor() = default;

Address Acceptor::address() const {
    return address_of(state_->acceptor.local_endpoint());
}

}  // namespace adit::net
