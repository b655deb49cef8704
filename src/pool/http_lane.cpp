#include "pool/http_lane.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::pool {
namespace {

constexpr size_t max_getwork_bytes = 1_MiB;

/// A template has every transaction in hex. For Ravencoin's largest block, of 8 MB, that comes to under 30 MB.
constexpr size_t max_template_bytes = 64_MiB;

}  // namespace

HttpLane::HttpLane(net::EventLoop& loop, const net::Route& route, const ClientSettings& settings,
                   const PoolSettings& pool, Callbacks callbacks)
    : loop_(loop),
      route_(route),
      settings_(settings),
      callbacks_(std::move(callbacks)),
      max_body_bytes_(settled_protocol(pool) == Protocol::getwork ? max_getwork_bytes : max_template_bytes),
      authoriser_(pool),
      deadline_(loop) {}

void HttpLane::connect() {
    stage_ = Stage::connecting;
    may_resend_ = has_heard_ = false;
    reader_.emplace(net::HttpReader::Kind::responses, max_body_bytes_);
    authoriser_.on_new_connection();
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
    net::HttpRequest message{.method = request.body.empty() && !request.is_stream ? "GET" : "POST",
                             .target = net::http_target(request.path),
                             .agent = settings_.agent,
                             .body = request.body};
    try {
        message.authorization = authoriser_.authorise(message.method, message.target);
    } catch (const InputError& error) {
        deadline_.start({}, [this, reason = std::string(error.what())] { fail(reason); });
        return;
    }
    connection_->send(net::http_request(route_.address, message));
    if (request.is_stream) stream_.emplace(max_body_bytes_, LineSplitter::Ends::also_with_object);
    if (!request.waits_for_news)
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
    else if (stage_ == Stage::waiting && requests_.front().is_stream)
        receive_stream();
}

void HttpLane::receive_stream() {
    std::string bytes = reader_->take_partial_body();
    std::ranges::replace(bytes, '\f', '\n');
    for (const Line& line : stream_->feed(bytes)) {
        if (line.too_long) {
            fail("a template is past the limit of " + format_size(max_body_bytes_));
            return;
        }
        callbacks_.on_streamed(requests_.front(), line.text);
    }
}

void HttpLane::on_response(const net::HttpMessage& response) {
    deadline_.cancel();
    may_resend_ = true;
    stage_ = Stage::idle;
    if (!response.keep_alive) close();
    if (authoriser_.wants_repeat(response)) {
        may_resend_ = false;  // Or a server that hangs up on each answer would be asked without end.
    } else {
        const event::Send request = std::move(requests_.front());
        requests_.pop_front();
        if (request.is_about_share) close();
        callbacks_.on_response(request, response);
    }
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
