#include <utility>

#include "core/text.hpp"
#include "net/json.hpp"
#include "pool/channel.hpp"

namespace adit::pool {
namespace {

class LineChannel final : public Channel {
public:
    LineChannel(net::EventLoop& loop, const net::Route& route, Callbacks callbacks)
        : callbacks_(std::move(callbacks)),
          advice_(tls_advice(route, "stratum+ssl://")),
          connection_(loop, route,
                      {.on_open = [this] { callbacks_.on_open(connection_.peer()); },
                       .on_data = [this](std::string_view bytes) { receive(bytes); },
                       .on_close = callbacks_.on_close}) {}

    void send(const event::Send& message) override { connection_.send(message.body + '\n'); }

    std::string advice_on_silence() const override { return advice_; }

private:
    void receive(std::string_view bytes) {
        const bool is_first = !std::exchange(has_heard_, true);
        if (is_first && is_tls_alert(bytes)) {
            callbacks_.on_close("the port speaks TLS");
            return;
        }
        if (is_first && bytes.starts_with("HTTP/")) {
            advice_.clear();
            callbacks_.on_close(
                "the port speaks HTTP and not stratum; for a node, begin its URL with http:// or https://");
            return;
        }
        for (const auto& line : reader_.feed(bytes)) {
            // It may have set a new difficulty or extranonce, so the connection cannot go on without it.
            if (line.too_long)
                callbacks_.on_close("a line is past the limit of " + format_size(net::max_line_bytes));
            else
                callbacks_.on_message(line.text, std::nullopt);
        }
    }

    Callbacks callbacks_;
    std::string advice_;
    bool has_heard_ = false;
    LineSplitter reader_ = net::message_splitter();
    net::Connection connection_;
};

}  // namespace

std::unique_ptr<Channel> open_line_channel(net::EventLoop& loop, const net::Route& route,
                                           Channel::Callbacks callbacks) {
    return std::make_unique<LineChannel>(loop, route, std::move(callbacks));
}

}  // namespace adit::pool
