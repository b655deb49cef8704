#include "pool/channel.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "net/http.hpp"
#include "net/line_reader.hpp"

namespace adit::pool {
namespace {

class LineChannel final : public Channel {
public:
    LineChannel(net::EventLoop& loop, const net::Route& route, Callbacks callbacks)
        : callbacks_(std::move(callbacks)),
          connection_(loop, route,
                      {.on_open = [this] { callbacks_.on_open(connection_.peer()); },
                       .on_data = [this](std::string_view bytes) { receive(bytes); },
                       .on_close = callbacks_.on_close}) {}

    void send(const event::Send& message) override { connection_.send(message.body + '\n'); }

private:
    void receive(std::string_view bytes) {
        for (const auto& line : reader_.feed(bytes)) {
            if (line.too_long)
                callbacks_.on_skipped("a line past the limit of " + format_size(net::LineReader::max_line_bytes));
            else
                callbacks_.on_message(line.text);
        }
    }

    Callbacks callbacks_;
    net::LineReader reader_;
    net::Connection connection_;
};

class HttpChannel final : public Channel {
public:
    HttpChannel(net::EventLoop& loop, net::Route route, const ClientSettings& settings, Callbacks callbacks)
        : loop_(loop),
          route_(std::move(route)),
          settings_(settings),
          callbacks_(std::move(callbacks)),
          deadline_(loop) {
        connect();
    }

    void send(const event::Send& message) override {
        requests_.push_back(message);
        proceed();
    }

    bool holds_heartbeat() const override { return std::ranges::any_of(requests_, &event::Send::is_heartbeat); }

private:
    /// A block template lists the hash of every transaction, in hex: this is room for 16,000.
    static constexpr size_t max_body_bytes = 1_MiB;

    enum class Stage { closed, connecting, idle, waiting, failed };

    void connect() {
        stage_ = Stage::connecting;
        may_resend_ = false;
        reader_.emplace(net::HttpReader::Kind::responses, max_body_bytes);
        connection_.emplace(loop_, route_,
                            net::Connection::Callbacks{.on_open = [this] { on_open(); },
                                                       .on_data = [this](std::string_view bytes) { receive(bytes); },
                                                       .on_close = [this](const std::string& why) { on_close(why); }});
    }

    void proceed() {
        if (requests_.empty()) return;
        if (stage_ == Stage::closed) connect();
        if (stage_ != Stage::idle) return;
        stage_ = Stage::waiting;
        const event::Send& request = requests_.front();
        connection_->send(net::http_request(route_.address, request.path, settings_.agent, request.body));
        deadline_.start(settings_.timeouts.response, [this] { fail("the node did not answer in time"); });
    }

    void on_open() {
        stage_ = Stage::idle;
        if (!std::exchange(has_opened_, true)) callbacks_.on_open(connection_->peer());
        proceed();
    }

    void receive(std::string_view bytes) {
        may_resend_ = false;
        std::vector<net::HttpMessage> responses;
        try {
            responses = reader_->feed(bytes);
        } catch (const InputError& error) {
            fail(error.what());
            return;
        }
        if (responses.empty()) return;
        if (responses.size() > 1 || stage_ != Stage::waiting) {
            fail("the node answered what was not asked");
            return;
        }
        on_response(responses.front());
    }

    void on_response(const net::HttpMessage& response) {
        // A JSON-RPC error may come with any status, and says more than the status does.
        if (response.status != 200 && !response.body.starts_with('{')) {
            fail(fmt::format("the node answered with HTTP status {}", response.status));
            return;
        }
        deadline_.cancel();
        requests_.pop_front();
        may_resend_ = true;
        stage_ = response.keep_alive ? Stage::idle : Stage::closed;
        if (stage_ == Stage::closed) connection_.reset();
        callbacks_.on_message(response.body);
        proceed();
    }

    void on_close(const std::string& reason) {
        if (const auto response = reader_->finish(); response && stage_ == Stage::waiting) {
            on_response(*response);
            return;
        }
        // A server may close a connection that it has served just as our next request sets out. Nodes take a solution
        // twice without harm, so the request is simply sent again.
        if (!may_resend_) {
            fail(reason);
            return;
        }
        deadline_.cancel();
        stage_ = Stage::closed;
        proceed();
    }

    void fail(const std::string& reason) {
        stage_ = Stage::failed;
        connection_.reset();
        callbacks_.on_close(reason);
    }

    net::EventLoop& loop_;
    net::Route route_;
    const ClientSettings& settings_;
    Callbacks callbacks_;
    net::Timer deadline_;
    std::optional<net::HttpReader> reader_;
    std::optional<net::Connection> connection_;
    std::deque<event::Send> requests_;  ///< The first stays until it is answered.
    Stage stage_ = Stage::closed;
    bool may_resend_ = false;  ///< The connection has served before, and nothing of the next answer has come.
    bool has_opened_ = false;
};

}  // namespace

std::unique_ptr<Channel> open_line_channel(net::EventLoop& loop, const net::Route& route,
                                           Channel::Callbacks callbacks) {
    return std::make_unique<LineChannel>(loop, route, std::move(callbacks));
}

std::unique_ptr<Channel> open_http_channel(net::EventLoop& loop, const net::Route& route,
                                           const ClientSettings& settings, Channel::Callbacks callbacks) {
    return std::make_unique<HttpChannel>(loop, route, settings, std::move(callbacks));
}

}  // namespace adit::pool
