#pragma once

#include <deque>

#include "net/http.hpp"
#include "pool/channel.hpp"
#include "pool/rpc_login.hpp"

namespace adit::pool {

/// Sends HTTP requests one at a time, and connects whenever it has one and no connection.
class HttpLane {
public:
    /// Each request gets either on_response or on_failure. They may call send(), and must not destroy the lane.
    struct Callbacks {
        std::function<void(const net::Peer&)> on_open;
        std::function<void(const event::Send& request, const net::HttpMessage& response)> on_response;
        /// Without a request if the connection failed while there was none.
        std::function<void(const std::optional<event::Send>& request, const std::string& reason)> on_failure;
        /// For a request that is answered with a stream, before those: each object in it.
        std::function<void(const event::Send& request, std::string_view object)> on_streamed;
    };

    /// `route`, `settings` and `pool` outlive the lane.
    HttpLane(net::EventLoop& loop, const net::Route& route, const ClientSettings& settings, const PoolSettings& pool,
             Callbacks callbacks);

    /// Connects ahead of the first request.
    void connect();
    void send(const event::Send& request);

    bool has_ever_heard_http() const { return has_ever_heard_http_; }

    /// The first stays until it is answered.
    const std::deque<event::Send>& requests() const { return requests_; }

private:
    enum class Stage { closed, connecting, idle, waiting };

    void proceed();
    void receive(std::string_view bytes);
    void receive_stream();
    void on_response(const net::HttpMessage& response);
    void on_close(const std::string& reason);
    void fail(const std::string& reason);
    void close();

    net::EventLoop& loop_;
    const net::Route& route_;
    const ClientSettings& settings_;
    Callbacks callbacks_;
    size_t max_body_bytes_;
    Authoriser authoriser_;
    net::Timer deadline_;
    std::optional<LineSplitter> stream_;
    std::optional<net::HttpReader> reader_;
    std::optional<net::Connection> connection_;
    std::deque<event::Send> requests_;
    Stage stage_ = Stage::closed;
    bool has_heard_ = false;  ///< On this connection.
    bool has_ever_heard_http_ = false;
    bool may_resend_ = false;  ///< The connection has served before, and nothing of the next answer has come.
};

}  // namespace adit::pool
