#include "server/miner_link.hpp"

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

MinerLink::MinerLink(net::Server::Client& client, u64 number, u16 extranonce, const Rounds& rounds, Host& host)
    : client_(client),
      host_(host),
      miner_{.number = number, .address = client.address().text()},
      context_{.rounds = rounds,
               .miner_number = number,
               .extranonce = extranonce,
               .send = [this](const json::object& message) { send(message); },
               .on_login = [this](std::string_view login) { log_in(login); }} {
    client_.set_deadline(login_time, fmt::format("no login within {} s", login_time.count()));
}

void MinerLink::announce() {
    if (is_logged_in_) service_->announce();
}

void MinerLink::answer_share(const json::value& id, bool is_stale, std::string_view refusal) {
    if (refusal.empty())
        service_->accept_share(id, is_stale);
    else
        service_->refuse_share(id, refusal);
    --open_shares_;
    heed_open_shares();
}

void MinerLink::on_data(std::string_view bytes) {
    if (!std::exchange(has_spoken_, true)) {
        constexpr char tls_handshake = 0x16;
        if (bytes.starts_with(tls_handshake)) {
            client_.finish("it speaks TLS, and the local pool does not");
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
        heed_open_shares();
    } catch (const InputError& error) {
        const std::string reason = fmt::format("a request cannot be read: {}", error.what());
        send(net::rpc_error(nullptr, net::rpc_not_json, reason, net::RpcStyle::stratum));
        client_.finish(reason);
    }
}

void MinerLink::receive_lines(std::string_view bytes) {
    for (const auto& line : lines_.feed(bytes)) {
        if (line.too_long) throw InputError("it is past the limit of {}", format_size(net::max_line_bytes));
        serve(line.text);
    }
}

void MinerLink::serve(std::string_view text) {
    const json::value message = net::parse_message(text);
    const Field request(message);
    if (request["id"]->is_structured() || request["id"].text().size() > max_id_bytes)
        throw InputError("its id is neither a number nor a string of up to {} bytes", max_id_bytes);

    const Algorithm& algorithm = *context_.rounds.current().work.algorithm;
    if (!service_) service_ = make_service(request, http_.has_value(), context_);
    if (!service_) {
        send(net::rpc_error(request["id"].value(), net::rpc_no_such_method,
                            fmt::format("unknown method for a {} pool", algorithm.name), net::RpcStyle::stratum));
        return;
    }
    if (http_) log_in("");
    serve(request);
}

void MinerLink::serve(Field request) {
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

void MinerLink::submit(Field request) {
    if (!is_logged_in_) throw InputError("Unauthenticated");
    ++open_shares_;
    heed_open_shares();
    try {
        host_.on_claim(*this, request["id"].value(), service_->read_claim(request[service_->parameters_member()]));
    } catch (const InputError& error) {
        host_.on_malformed_claim(*this, request["id"].value(), error.what());
    }
}

void MinerLink::log_in(std::string_view login) {
    if (std::exchange(is_logged_in_, true)) return;
    client_.cancel_deadline();
    miner_.login = printable(public_login(login));
    miner_.dialect = service_->name();
    host_.on_login(*this);
}

void MinerLink::send(const json::object& message) {
    const std::string text = json::serialize(message);
    client_.send(http_ ? net::http_response(text) : text + '\n');
}

void MinerLink::heed_open_shares() {
    client_.hold_reading(open_shares_ >= max_waiting_shares);
    client_.set_busy(open_shares_ > 0);
    if (open_shares_ == 0 && asks_to_close_) client_.finish("it asked for the connection to be closed");
}

}  // namespace adit::server
