#pragma once

#include "net/connection.hpp"
#include "pool/dialects/dialect.hpp"

namespace adit::pool {

/// Carries a dialect's messages whole, as lines or over HTTP.
class Channel {
public:
    /// A callback must not destroy the channel.
    struct Callbacks {
        std::function<void(const net::Peer&)> on_open;
        /// Over HTTP it comes with the id of the request that it answers.
        std::function<void(std::string_view text, std::optional<u64> request_id)> on_message;
        /// An HTTP request has failed, and the channel goes on.
        std::function<void(u64 request_id, const std::string& reason)> on_lost;
        std::function<void(const std::string& reason)> on_close;
    };

    virtual ~Channel() = default;

    /// Only after on_open.
    virtual void send(const event::Send& message) = 0;

    /// Whether a share would leave at once. Otherwise it is better off in the book, where fresher ones can pass it.
    virtual bool has_room_for_share() const { return true; }

    /// Whether the last heartbeat still awaits its turn or its answer, so that another would only pile up.
    virtual bool holds_heartbeat() const { return false; }

    /// For a channel that brought no message: what is likely wrong with the pool's URL, after a semicolon.
    virtual std::string advice_on_silence() const = 0;
};

std::unique_ptr<Channel> open_line_channel(net::EventLoop& loop, const net::Route& route, Channel::Callbacks callbacks);

/// Polls on one connection, and sends each share on a new one. So new work never waits behind shares, and no share
/// crosses with a server's closing of an idle connection, which would leave it in doubt. A request that waits
/// for news has a connection of its own too.
std::unique_ptr<Channel> open_http_channel(net::EventLoop& loop, const net::Route& route,
                                           const ClientSettings& settings, const PoolSettings& pool,
                                           Channel::Callbacks callbacks);

/// Either of the two, as the protocol needs. `settings` and `pool` outlive the channel.
inline std::unique_ptr<Channel> open_channel(net::EventLoop& loop, const ClientSettings& settings,
                                             const PoolSettings& pool, Protocol protocol,
                                             Channel::Callbacks callbacks) {
    const net::Route route{pool.address, pool.tls, pool.proxy, settings.timeouts.connect, pool.proxy_login};
    return uses_http(protocol) ? open_http_channel(loop, route, settings, pool, std::move(callbacks))
                               : open_line_channel(loop, route, std::move(callbacks));
}

/// The advice for a port that may want TLS, if `route` has none.
inline std::string tls_advice(const net::Route& route, std::string_view scheme) {
    return route.tls.enabled ? "" : "; if this is a TLS port, add --tls or write " + std::string(scheme);
}

/// Whether these first bytes from a server are a TLS alert.
inline bool is_tls_alert(std::string_view bytes) {
    return bytes.starts_with("\x15\x03");
}

}  // namespace adit::pool
