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
        std::function<void(std::string_view text)> on_message;
        std::function<void(const std::string& what)> on_skipped;
        std::function<void(const std::string& reason)> on_close;
    };

    virtual ~Channel() = default;

    /// Only after on_open.
    virtual void send(const event::Send& message) = 0;

    /// Whether the last heartbeat still awaits its turn or its answer, so that another would only pile up.
    virtual bool holds_heartbeat() const { return false; }
};

std::unique_ptr<Channel> open_line_channel(net::EventLoop& loop, const net::Route& route, Channel::Callbacks callbacks);

/// Sends one request at a time, and connects again whenever the server has closed an idle connection.
std::unique_ptr<Channel> open_http_channel(net::EventLoop& loop, const net::Route& route,
                                           const ClientSettings& settings, Channel::Callbacks callbacks);

}  // namespace adit::pool
