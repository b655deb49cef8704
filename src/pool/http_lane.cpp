#include "pool/http_lane.hpp"

#include <utility>

#include "core/error.hpp"

namespace adit::pool {
namespace {

/// A block template lists the hash of every transaction, in hex: this is room for 16,000.
constexpr size_t max_body_bytes = 1_MiB;

}  // namespace

HttpLane::HttpLane(net::EventLoop& loop, const net::Route& route, const ClientSettings& settings, Callbacks callbacks)
    : loop_(loop), route_(route), settings_(settings), callbacks_(std::move(callbacks)), deadline_(loop) {}

void HttpLane::connect() {
    stage_ = Stage::connecting;
    may_resend_ = has_heard_ = false;
    reader_.emplace(net::HttpReader::Kind::responses, max_body_bytes);
    const auto on_open = [this] {
        stage_ = Stage::idle;
        callbacks_.on_open(connection_->peer());
        proceed();
    };
    connection_.emplace(loop_, route_,
                        net::Connection::Callbacks{.on_open = on_open,
                                                   .on_data = [this](std::string_view bytes) { receive(bytes); },
                                                   .on_close = [this](const std::string& why) { on_close(why); }});
}

void HttpLane::send(const event::Send& request) {
    requests_.push_back(request);
    proceed();
}

void HttpLane::proceed() {
    if (requests_.empty()) return;
    if (stage_ == Stage::closed) connect();
    if (stage_ != Stage::idle) return;
    stage_ = Stage::waiting;
    const event::Send& request = requests_.front();
    connection_->send(net::http_request(route_.address, request.path, settings_.agent, request.body));
    deadline_.start(settings_.timeouts.response, [this] { fail("the node did not answer in time"); });
}

void HttpLane::receive(std::string_view bytes) {
    may_resend_ = false;
    has_ever_heard_http_ |= bytes.starts_with("HTTP/");
    if (!std::exchange(has_heard_, true) && (is_tls_alert(bytes) || bytes.starts_with('{'))) {
        fail(is_tls_alert(bytes) ? "the port speaks TLS" : "what came is not HTTP, but stratum");
        return;
    }
    std::vector<net::HttpMessage> responses;
    try {
        responses = reader_->feed(bytes);
    } catch (const InputError& error) {
        fail(error.what());
        return;
    }
    if (responses.size() > 1 || (!responses.empty() && stage_ != Stage::waiting))
        fail("the node answered what was not asked");
    else if (!responses.empty())
        on_response(responses.front());
}

void HttpLane::on_response(const net::HttpMessage& response) {
    const event::Send request = std::move(requests_.front());
    requests_.pop_front();
    deadline_.cancel();
    may_resend_ = true;
    stage_ = Stage::idle;
    if (!response.keep_alive || request.is_about_share) close();
    callbacks_.on_response(request, response);
    proceed();
}

void HttpLane::on_close(const std::string& reason) {
    if (const auto response = reader_->finish(); response && stage_ == Stage::waiting) {
        on_response(*response);
    } else if (may_resend_) {
        // A server may close a connection that it has served just as our next poll sets out.
        close();
        proceed();
    } else {
        fail(reason);
    }
}

void HttpLane::fail(const std::string& reason) {
    close();
    std::optional<event::Send> request;
    if (!requests_.empty()) {
        request = std::move(requests_.front());
        requests_.pop_front();
    }
    callbacks_.on_failure(request, reason);
    proceed();
}

void HttpLane::close() {
    stage_ = Stage::closed;
    deadline_.cancel();
    connection_.reset();
}

}  // namespace adit::pool
