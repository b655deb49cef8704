#include <algorithm>
#include <list>
#include <utility>

#include <boost/json/serialize.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "pool/http_lane.hpp"
#include "pool/secret.hpp"

namespace adit::pool {
namespace {

/// A JSON-RPC error may come with any status, and says more than the status does.
bool is_rpc_error(const std::string& body) {
    try {
        const json::value message = net::parse_message(body);
        return Field(message)["error"]["code"]->is_number() && !Field(message)["id"]->is_null();
    } catch (const InputError&) {
        return false;
    }
}

std::string as_rpc_result(std::string_view body) {
    return fmt::format(R"({{"result":{}}})", trimmed(body).empty() ? "null" : body);
}

/// The JSON-RPC reply that a REST interface's response amounts to, unless it is a failure with no word from the node.
std::optional<std::string> as_rpc_reply(const net::HttpMessage& response) try {
    if (response.status == 200) return as_rpc_result(response.body);
    if (response.status == 401 || response.status == 403 || response.status > 500) return std::nullopt;
    const json::value body = net::parse_message(response.body);
    for (const char* key : {"detail", "message", "reason"})
        if (const std::string_view text = Field(body)[key].text(); !text.empty())
            return json::serialize(json::object{{"error", json::object{{"code", response.status}, {"message", text}}}});
    return std::nullopt;
} catch (const InputError&) {
    return std::nullopt;
}

std::string_view login_advice(const PoolSettings& pool) {
    if (!pool.rpc_cookie.empty()) return "; it refuses the cookie, so check that the file is this node's";
    if (pool.rpc_login) return "; it refuses the RPC login, so check the user and the password";
    return "; it wants a login, so write http://USER:PASS@HOST:PORT, or give --rpc-login or --rpc-cookie";
}

std::string_view status_cause(const net::HttpMessage& response, const PoolSettings& pool) {
    if (response.status == 400 && mentions(response.body, {"https", "ssl", "tls"}))
        return "; the port speaks TLS, so write https://";
    if (response.status / 100 == 3) return "; it has moved, perhaps to https://";
    if (response.status == 401) return login_advice(pool);
    if (response.status == 403)
        return "; it does not allow this machine, or this name for itself; see its -rpcallowip or the like";
    if (response.status == 404 || response.status == 405) return "; check the URL's port and path, and the algorithm";
    return "";
}

class HttpChannel final : public Channel {
public:
    HttpChannel(net::EventLoop& loop, net::Route route, const ClientSettings& settings, const PoolSettings& pool,
                Callbacks callbacks)
        : route_(std::move(route)),
          pool_(pool),
          callbacks_(std::move(callbacks)),
          polls_(loop, route_, settings, pool, lane_callbacks()),
          news_(loop, route_, settings, pool, lane_callbacks()) {
        for (size_t i = 0; i < share_lanes; ++i) shares_.emplace_back(loop, route_, settings, pool, lane_callbacks());
        polls_.connect();
    }

    void send(const event::Send& message) override {
        const auto backlog = [](const HttpLane& lane) { return lane.requests().size(); };
        if (message.is_about_share)
            std::ranges::min_element(shares_, {}, backlog)->send(message);
        else
            (message.waits_for_news ? news_ : polls_).send(message);
    }

    bool has_room_for_share() const override {
        return std::ranges::any_of(shares_, [](const HttpLane& lane) { return lane.requests().empty(); });
    }

    bool holds_heartbeat() const override { return std::ranges::any_of(polls_.requests(), &event::Send::is_heartbeat); }

    std::string advice_on_silence() const override {
        if (polls_.has_ever_heard_http()) return {};
        return "; for a stratum port, begin the URL with stratum:// and leave out --daemon" +
               tls_advice(route_, "https://");
    }

private:
    /// A node has about as many threads for its callers.
    static constexpr size_t share_lanes = 4;

    HttpLane::Callbacks lane_callbacks() {
        return {.on_open =
                    [this](const net::Peer& peer) {
                        if (!std::exchange(has_opened_, true)) callbacks_.on_open(peer);
                    },
                .on_response = [this](const auto& request, const auto& response) { on_response(request, response); },
                .on_failure =
                    [this](const std::optional<event::Send>& request, const std::string& reason) {
                        if (request && (request->is_about_share || request->waits_for_news))
                            callbacks_.on_lost(request->id, reason);
                        else
                            callbacks_.on_close(reason);
                    },
                .on_streamed =
                    [this](const auto& request, std::string_view object) {
                        callbacks_.on_message(as_rpc_result(object), request.id);
                    }};
    }

    void on_response(const event::Send& request, const net::HttpMessage& response) {
        const std::optional<std::string> translated = request.is_rest ? as_rpc_reply(response) : std::nullopt;
        if (translated || response.status == 200 || is_rpc_error(response.body)) {
            has_served_ = true;
            callbacks_.on_message(translated ? *translated : response.body, request.id);
            return;
        }
        const bool is_json = response.body.starts_with('{');
        const std::string reason = fmt::format("the node answered with HTTP status {}{}{}", response.status,
                                               is_json ? " and " + quote(hide_secrets(response.body, pool_)) : "",
                                               status_cause(response, pool_));
        if (has_served_)
            callbacks_.on_lost(request.id, reason);
        else
            callbacks_.on_close(reason);
    }

    const net::Route route_;
    const PoolSettings& pool_;
    Callbacks callbacks_;
    bool has_opened_ = false;
    bool has_served_ = false;
    HttpLane polls_;
    HttpLane news_;
    std::list<HttpLane> shares_;
};

}  // namespace

std::unique_ptr<Channel> open_http_channel(net::EventLoop& loop, const net::Route& route,
                                           const ClientSettings& settings, const PoolSettings& pool,
                                           Channel::Callbacks callbacks) {
    return std::make_unique<HttpChannel>(loop, route, settings, pool, std::move(callbacks));
}

}  // namespace adit::pool
