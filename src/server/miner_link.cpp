#include "server/miner_link.hpp"

#include <utility>

#include <boost/json/serialize.hpp>

#include "core/error.hpp"
#include "core/login.hpp"
#include "core/text.hpp"
#include "net/login.hpp"

namespace adit::server {
namespace {

constexpr std::chrono::seconds login_time(30);

/// In a flood, a miner with this many shares waiting is not read from. None is lost, and memory stays bounded.
constexpr size_t max_waiting_shares = 16;

/// A request's id is kept until its answer.
constexpr size_t max_id_bytes = 64;

/// Where a dialect has no place for a password, it follows the user or the worker after a colon or a slash.
bool holds_password(const Credentials& credentials, std::string_view password) {
    const auto ends_in_it = [&](std::string_view name) {
        const std::string_view rest = private_part(name);
        return !rest.empty() && net::is_same_secret(rest.substr(1), password);
    };
    return net::is_same_secret(credentials.password, password) || ends_in_it(credentials.user) ||
           ends_in_it(credentials.worker);
}

std::string public_name(const Credentials& credentials) {
    const auto shown = [](std::string_view name) { return name.substr(0, name.size() - private_part(name).size()); };
    const std::string worker = fmt::format(".{}", shown(credentials.worker));
    const bool is_said = worker.size() == 1 || shown(credentials.user).ends_with(worker);
    return printable(is_said ? public_login(credentials.user) : std::string(shown(credentials.user)) + worker);
}

}  // namespace

MinerLink::MinerLink(net::Server::Client& client, u64 number, u16 extranonce, const Settings& settings,
                     const Rounds& rounds, Host& host)
    : client_(client),
      settings_(settings),
      host_(host),
      miner_{.number = number, .address = client.address()},
      offers_(rounds),
      context_{.algorithm = *settings.algorithm,
               .rounds = rounds,
               .offers = offers_,
               .miner_number = number,
               .extranonce = extranonce,
               .send = [this](const json::object& message) { send(message); },
               .on_login = [this](const Credentials& credentials) { log_in(credentials); }} {
    client_.set_deadline(login_time, fmt::format("no login within {} s", login_time.count()));
}

void MinerLink::update() {
    if (is_logged_in_ && make_offer()) service_->announce();
    flush();
}

bool MinerLink::make_offer() {
    // Over HTTP no connection need outlast one request, so there is no rate to follow.
    if (!offers_.update(http_ ? Seconds() : settings_.share_interval, open_shares_ > 0)) return false;
    host_.on_offer(*this, *offers_.latest());
    return true;
}

void MinerLink::answer_share(const json::value& id, bool is_stale, std::string_view refusal) {
    if (refusal.empty())
        service_->accept_share(id, is_stale);
    else
        service_->refuse_share(id, refusal);
    --open_shares_;
    update();
    heed_open_shares();
}

void MinerLink::on_data(std::string_view bytes) {
    if (!std::exchange(has_spoken_, true)) {
        constexpr char tls_handshake = 0x16;
        if (bytes.starts_with(tls_handshake)) {
            client_.finish("it speaks TLS, and this pool has no certificate");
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
            serve(request.body, request.target);
            asks_to_close_ |= !request.keep_alive;
        }
        heed_open_shares();
    } catch (const InputError& error) {
        const std::string reason = fmt::format("a request cannot be read: {}", error.what());
        send(net::rpc_error(nullptr, net::rpc_not_json, reason, net::RpcStyle::stratum));
        flush();
        client_.finish(reason);
    }
}

void MinerLink::receive_lines(std::string_view bytes) {
    for (const auto& line : lines_.feed(bytes)) {
        if (line.too_long) throw InputError("it is past the limit of {}", format_size(net::max_line_bytes));
        serve(line.text);
    }
}

void MinerLink::serve(std::string_view text, std::string_view http_target) {
    if (is_refused_) return;
    const json::value message = net::parse_message(text);
    const Field request(message);
    if (request["id"]->is_structured() || request["id"].text().size() > max_id_bytes)
        throw InputError("its id is neither a number nor a string of up to {} bytes", max_id_bytes);

    if (!service_) service_ = make_service(request, http_.has_value(), context_);
    if (service_)
        answer(request, http_target);
    else
        send(net::rpc_error(request["id"].value(), net::rpc_no_such_method,
                            fmt::format("unknown method for a {} pool", context_.algorithm.name),
                            net::RpcStyle::stratum));
    if (std::exchange(is_greeting_due_, false) && offers_.latest()) service_->greet();
    flush();
    if (is_refused_) client_.finish("its password is wrong");
}

void MinerLink::answer(Field request, std::string_view http_target) {
    const std::string_view method = request["method"].text();
    try {
        if (http_) log_in({.user = http_target.substr(http_target.starts_with('/') ? 1 : 0)});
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

void MinerLink::log_in(const Credentials& credentials) {
    is_refused_ = !is_logged_in_ && !settings_.password.empty() && !holds_password(credentials, settings_.password);
    if (is_refused_) throw InputError("the password is wrong");
    is_greeting_due_ = true;
    if (std::exchange(is_logged_in_, true)) return;
    client_.cancel_deadline();
    miner_.login = public_name(credentials);
    miner_.dialect = service_->name();
    host_.on_login(*this);
    make_offer();
}

void MinerLink::send(const json::object& message) {
    const std::string text = json::serialize(message);
    outbox_ += http_ ? net::http_response(text) : text + '\n';
}

void MinerLink::flush() {
    if (!outbox_.empty()) client_.send(std::exchange(outbox_, {}));
}

void MinerLink::heed_open_shares() {
    client_.hold_reading(open_shares_ >= max_waiting_shares && host_.is_flooded());
    client_.set_busy(open_shares_ > 0);
    if (open_shares_ == 0 && asks_to_close_) client_.finish("it asked for the connection to be closed");
}

}  // namespace adit::server
