#include "server/visitor.hpp"

#include <utility>

#include <boost/json/serialize.hpp>

#include "core/error.hpp"
#include "core/login.hpp"
#include "core/text.hpp"

namespace adit::server {
namespace {

constexpr std::chrono::seconds login_time(30);

/// With this many shares waiting to be recomputed, a miner is not read from. None is lost, and memory stays bounded.
constexpr size_t max_waiting_shares = 64;

/// A request's id is kept until its answer.
constexpr size_t max_id_bytes = 64;

}  // namespace

Visitor::Visitor(net::EventLoop& loop, std::shared_ptr<net::Connection::Socket> socket, u64 number, u16 extranonce,
                 const Rounds& rounds, Host& host)
    : host_(host),
      desk_{.rounds = rounds,
            .miner_number = number,
            .extranonce = extranonce,
            .send = [this](const json::object& message) { send(message); },
            .on_login = [this](std::string_view login) { log_in(login); }},
      deadline_(loop),
      connection_(std::move(socket), {.on_data = [this](std::string_view bytes) { receive(bytes); },
                                      .on_close =
                                          [this](const std::string& reason) {
                                              close_reason_ = reason;
                                              leave_if_done();
                                          }}) {
    miner_ = {.number = number, .address = connection_.peer().address.text()};
    deadline_.start(login_time,
                    [this] { connection_.finish(fmt::format("no login within {} s", login_time.count())); });
}

void Visitor::announce() {
    if (is_logged_in_) service_->announce();
}

void Visitor::answer_share(const json::value& id, bool is_stale, std::string_view refusal) {
    if (refusal.empty())
        service_->accept_share(id, is_stale);
    else
        service_->refuse(id, refusal);
    connection_.hold_reading(--open_shares_ >= max_waiting_shares);
    leave_if_done();
}

void Visitor::receive(std::string_view bytes) {
    if (!std::exchange(has_spoken_, true)) {
        constexpr char tls_handshake = 0x16;
        if (bytes.starts_with(tls_handshake)) {
            connection_.finish("it speaks TLS, and the local pool does not");
            return;
        }
        if (bytes.starts_with('P') || bytes.starts_with('G'))
            http_.emplace(net::HttpReader::Kind::requests, net::max_line_bytes);
    }
    try {
        if (!http_) {
            receive_lines(bytes);
            return;
        }
        for (const net::HttpMessage& request : http_->feed(bytes)) {
            serve(request.body);
            asks_to_close_ |= !request.keep_alive;
        }
        leave_if_done();
    } catch (const InputError& error) {
        const std::string reason = fmt::format("a request cannot be read: {}", error.what());
        send(error_reply(nullptr, -32700, reason));
        connection_.finish(reason);
    }
}

void Visitor::receive_lines(std::string_view bytes) {
    for (const auto& line : lines_.feed(bytes)) {
        if (line.too_long) throw InputError("it is past the limit of {}", format_size(net::max_line_bytes));
        serve(line.text);
    }
}

void Visitor::serve(std::string_view text) {
    const json::value message = net::parse_message(text);
    const Field request(message);
    if (request["id"]->is_structured() || request["id"].text().size() > max_id_bytes)
        throw InputError("its id is neither a number nor a string of up to {} bytes", max_id_bytes);

    const Algorithm& algorithm = *desk_.rounds.current().work.algorithm;
    if (!service_) service_ = make_service(request, http_.has_value(), desk_);
    if (!service_) {
        send(error_reply(request["id"].value(), -32601, fmt::format("unknown method for a {} pool", algorithm.name)));
        return;
    }
    if (http_) log_in("");
    serve(request);
}

void Visitor::serve(Field request) {
    const std::string_view method = request["method"].text();
    try {
        if (method == service_->submit_method())
            submit(request);
        else if (!service_->serve(method, request))
            throw InputError("unknown method");
    } catch (const InputError& error) {
        service_->refuse(request["id"].value(), error.what());
    }
}

void Visitor::submit(Field request) {
    if (!is_logged_in_) throw InputError("Unauthenticated");
    connection_.hold_reading(++open_shares_ >= max_waiting_shares);
    try {
        host_.on_claim(*this, request["id"].value(), service_->read_claim(request["params"]));
    } catch (const InputError& error) {
        host_.on_malformed_claim(*this, request["id"].value(), error.what());
    }
}

void Visitor::log_in(std::string_view login) {
    if (std::exchange(is_logged_in_, true)) return;
    deadline_.cancel();
    miner_.login = printable(public_login(login));
    miner_.dialect = service_->name();
    host_.on_login(*this);
}

void Visitor::send(const json::object& message) {
    const std::string text = json::serialize(message);
    connection_.send(http_ ? net::http_response(text) : text + '\n');
}

void Visitor::leave_if_done() {
    if (open_shares_ != 0) return;
    if (close_reason_)
        deadline_.start({}, [this] { host_.on_gone(*this, *close_reason_); });
    else if (asks_to_close_)
        connection_.finish("it asked for the connection to be closed");
}

}  // namespace adit::server
