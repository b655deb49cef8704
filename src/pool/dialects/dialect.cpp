#include "pool/dialects/dialect.hpp"

#include <algorithm>
#include <utility>

#include <boost/json/serialize.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "pool/dialects/factories.hpp"
#include "pool/dialects/fields.hpp"
#include "pool/dialects/job_shape.hpp"
#include "pool/secret.hpp"

namespace adit::pool {
namespace {

/// Twice the shares that may await a verdict. Requests that a pool never answers are forgotten past this.
constexpr size_t max_open_requests = 2048;

constexpr u64 max_redirect_delay_seconds = 60;

/// An error is {code, message}, [code, text, ...], a string, or just `true`.
std::string error_text(Field error) {
    for (const Field text : {error, error["message"], error[1]})
        if (!text.text().empty()) return std::string(text.text());
    return error->is_bool() ? "no reason given" : json::serialize(error.value());
}

bool says_yes(Field result) {
    if (result->is_array()) return result.size() == 0 || says_yes(result[0]);
    if (result->is_object()) return true;  // Its status has been looked at.
    const std::string word = folded(result.text());
    const bool is_hash = word.size() >= 64 && word.find_first_not_of("0123456789abcdefx") == std::string::npos;
    return result.flag().value_or(is_hash || word == "ok" || word == "accepted" || word == "success");
}

}  // namespace

Events Dialect::open() {
    on_open();
    return std::exchange(events_, {});
}

Events Dialect::receive(std::string_view text, std::optional<u64> request_id) {
    json::value message;
    try {
        message = net::parse_message(text);
        dispatch(Field(message), request_id);
    } catch (const InputError& error) {
        if (message.is_null())
            refuse_unreadable(text, error.what(), request_id);
        else
            note(Severity::warning,
                 fmt::format("ignored a message because {}: {}", error.what(), quote(hide_secrets(text, pool_))));
    }
    return std::exchange(events_, {});
}

Events Dialect::lose(u64 request_id, std::string_view reason) {
    const json::value nothing;
    match_reply({.ok = false, .result = Field(nothing), .error = safe(reason), .code = Field(nothing), .is_lost = true},
                request_id);
    return std::exchange(events_, {});
}

void Dialect::refuse_unreadable(std::string_view text, std::string_view fault, std::optional<u64> request_id) {
    const std::string what = fmt::format("{}: {}", fault, quote(hide_secrets(text, pool_)));
    if (uses_http(protocol()))
        events_ = lose(request_id.value_or(0), "an answer cannot be read, because " + what);
    else if (mentions(text, {"doctype html"}) || lower_case(text).starts_with("<html"))
        emit(event::Hangup{"the port speaks HTTP and not stratum; for a node, begin its URL with http:// or https://"});
    else if (text.find_first_of("{}\"") == std::string_view::npos)
        note(Severity::warning, "ignored a line because " + what);  // A greeting, and no piece of a message.
    else
        // It may have set a new difficulty or extranonce, and then every later share would be refused.
        emit(event::Hangup{"a message cannot be read, because " + what});
}

Events Dialect::submit(u64 number, const Ticket& ticket, const Share& share) {
    on_submit(number, ticket, share);
    return std::exchange(events_, {});
}

Events Dialect::inquire(const Share& share) {
    on_inquire(share);
    return std::exchange(events_, {});
}

Events Dialect::heartbeat() {
    on_heartbeat();
    for (Event& event : events_)
        if (auto* send = std::get_if<event::Send>(&event)) send->is_heartbeat = true;
    return std::exchange(events_, {});
}

Events Dialect::report_hashrate(u64 hashes_per_second) {
    on_hashrate(hashes_per_second);
    return std::exchange(events_, {});
}

void Dialect::open_request(ReplyHandler handler) {
    last_id_ = last_id_ % envelope_.max_id + 1;
    std::erase_if(open_requests_, [&](const OpenRequest& open) { return open.id == last_id_; });
    if (open_requests_.size() >= max_open_requests) open_requests_.pop_front();
    if (handler) open_requests_.push_back({last_id_, std::move(handler)});
}

void Dialect::fetch(std::string_view path, std::string body, ReplyHandler handler) {
    open_request(std::move(handler));
    emit(event::Send{
        .body = std::move(body), .path = envelope_.path + std::string(path), .id = last_id_, .is_rest = true});
}

std::string Dialect::call(std::string_view method, json::value params, ReplyHandler handler,
                          const json::object& more_members) {
    open_request(std::move(handler));
    json::object request{{"id", last_id_}};
    if (envelope_.has_version) request["jsonrpc"] = "2.0";
    request["method"] = method;
    if (!params.is_null()) request["params"] = std::move(params);
    for (const auto& member : more_members) request[member.key()] = member.value();
    std::string text = json::serialize(request);
    emit(event::Send{.body = text, .path = envelope_.path, .id = last_id_});
    return text;
}

std::string Dialect::call_about_share(std::string_view method, json::value params, ReplyHandler handler,
                                      const json::object& more_members) {
    std::string text = call(method, std::move(params), std::move(handler), more_members);
    last_request().is_about_share = true;
    return text;
}

void Dialect::call_with_share(u64 number, std::string_view method, json::value params,
                              const json::object& more_members) {
    const auto request = std::make_shared<std::string>();
    const auto on_reply = [this, number, request](const Reply& reply) {
        event::Answer answer = read_verdict(reply);
        answer.share = number;
        emit(answer);
        // Error texts mislead: one pool calls a malformed nonce a duplicate.
        if (!answer.accepted && !answer.is_lost)
            note(answer.stale ? Severity::detail : Severity::log_only,
                 "the refused request was " + printable(hide_secrets(*request, pool_), 600));
    };
    *request = call_about_share(method, std::move(params), on_reply, more_members);
}

event::Answer Dialect::read_verdict(const Reply& reply) {
    std::string refusal = reply.error;
    // Over a stratum, the bare id of a request is a yes too.
    if (reply.ok && !(reply.result->is_null() ? !uses_http(protocol()) : says_yes(reply.result)))
        refusal = "the answer is " + safe(json::serialize(reply.result.value()));
    return {.accepted = refusal.empty(), .stale = calls_stale(refusal), .reason = refusal, .is_lost = reply.is_lost};
}

void Dialect::authorise() {
    authorised_ = true;
    emit(event::Authorised{});
}

const Algorithm& Dialect::algorithm_of(const Clues& clues, std::string_view name) {
    if (!name.empty()) {
        const Algorithm& named = find_algorithm(name);
        if (!speaks(named, protocol())) throw InputError("it is for {0}; try -a {0}", named.name);
        return named;
    }
    const Algorithm* given = pool_.algorithm ? pool_.algorithm->fixed() : nullptr;
    if (!pool_.is_algorithm_open()) return *given;
    // A job that tells less than an earlier one, as a poll without the height does, changes nothing.
    const Guess guess = guess_algorithm(protocol(), clues, guessed_ ? guessed_ : given);
    if (!guess.remark.empty()) note(guess.is_certain ? Severity::info : Severity::warning, guess.remark);
    guessed_ = &guess.algorithm;
    return guess.algorithm;
}

Work Dialect::header_work(const Hash256& header, const Clues& clues, std::string_view algorithm_name) {
    HeaderWork read = read_header_work(protocol(), algorithm_of(clues, algorithm_name), header, clues);
    if (!read.warning.empty()) warn_of_job_once(read.warning);
    return std::move(read.work);
}

void Dialect::warn_of_job_once(const std::string& warning) {
    if (!std::exchange(has_warned_of_job_, true)) note(Severity::warning, warning);
}

void Dialect::offer_job(const json::value& token, const std::function<Job()>& read) {
    try {
        emit(Ticket{.job = std::make_shared<const Job>(read()), .token = token});
    } catch (const InputError& error) {
        emit(event::JobRefused{error.what()});
    }
}

void Dialect::offer_notified_job(Field params, const std::function<Job()>& read) {
    const std::optional<JobShape> shape = shape_of_job(params);
    if (!shape || shape->protocol == protocol()) {
        offer_job(params[0].value(), read);
        return;
    }
    const std::string finding = fmt::format("a job of the {}", protocol_name(shape->protocol));
    if (pool_.is_algorithm_open())
        emit(event::Hangup{.reason = "the pool sent " + finding, .instead = shape->protocol});
    else
        emit(event::JobRefused{fmt::format("it is {}; {}", finding, advise(shape->algorithms))});
}

void Dialect::redirect(std::string_view host, std::optional<u64> port, u64 delay_seconds) {
    net::Address wanted = pool_.address;
    if (!host.empty()) wanted.host = host;
    // Going through text checks the host and the port as a user's would be.
    const std::string text = wanted.text();
    const net::Address address =
        net::parse_address(fmt::format("{}:{}", text.substr(0, text.rfind(':')), port.value_or(wanted.port)));
    if (address.port == 0) throw InputError("it redirects to port 0");
    emit(event::Redirect{address, std::chrono::seconds(std::min(delay_seconds, max_redirect_delay_seconds))});
}

bool Dialect::hang_up_if_refused(const Reply& reply, std::string_view request, bool is_lasting,
                                 std::string_view advice) {
    // While the dialect is a guess, an unknown method says nothing against the login.
    is_lasting &= !pool_.is_algorithm_open() || !mentions(reply.error, {"method", "unsupported request"});
    if (reply.is_lost)
        emit(event::Polled{reply.error});
    else if (!reply.ok)
        emit(event::Hangup{fmt::format("the {} was refused: {}{}", request, reply.error, advice), is_lasting});
    return !reply.ok;
}

std::string Dialect::safe(std::string_view text) const {
    return printable(hide_secrets(text, pool_));
}

void Dialect::dispatch(Field message, std::optional<u64> request_id) {
    if (const std::string_view method = message["method"].text(); !method.empty() && !uses_http(protocol())) {
        if (!on_call(method, message)) answer_common_call(method, message);
    } else if (!on_push(message)) {
        match_reply(read_reply(message), request_id ? request_id : message["id"].number());
    }
}

void Dialect::answer_common_call(std::string_view method, Field message) {
    const Field params = message["params"];
    const auto answer = [&](const json::value& result) {
        if (message["id"]->is_null()) return;
        emit(event::Send{
            json::serialize(json::object{{"id", message["id"].value()}, {"result", result}, {"error", nullptr}})});
    };
    if (method == "client.get_version") {
        answer(json::string(agent_));
    } else if (method == "mining.ping") {
        answer("pong");
    } else if (method == "client.show_message") {
        note(Severity::info, "the pool says: " + safe(params[0].text()));
        answer(true);
    } else if (method == "client.reconnect") {
        if (!params[1]->is_null() && !params[1].number()) throw InputError("its port is not a number");
        redirect(params[0].text(), params[1].number(), params[2].number().value_or(0));
    } else {
        note(Severity::detail, "ignored the unknown method " + safe(method));
    }
}

void Dialect::match_reply(const Reply& reply, std::optional<u64> id) {
    auto request = std::ranges::find(open_requests_, id, &OpenRequest::id);
    // Some servers give their errors an id of their own.
    if (request == open_requests_.end() && !reply.ok && !authorised_) request = open_requests_.begin();
    const bool was_authorised = authorised_;
    if (request != open_requests_.end()) {
        const ReplyHandler handler = std::move(request->handler);
        open_requests_.erase(request);
        handler(reply);
    } else if (uses_http(protocol())) {
        emit(event::Polled{reply.ok ? "the node's answer holds no work" : reply.error});
    } else if (!reply.ok) {
        note(Severity::warning, "the pool reports an error: " + reply.error);
    }
    // A second login on the same connection gets a miner banned, so this takes a new one.
    if (was_authorised &&
        mentions(reply.error, {"unauthenticated", "unauthorized", "unauthorised", "not subscribed"}) && !reply.is_lost)
        emit(event::Hangup{"the pool has forgotten our login: " + reply.error});
}

Dialect::Reply Dialect::read_reply(Field message) const {
    const Field error = message["error"];
    const Field result = message["result"];
    std::string problem;
    if (!error->is_null() && error.value() != false) {
        problem = safe(error_text(error));
    } else if (result.value() == false) {
        problem = "no reason given";
    } else if (const auto status = result["status"].text(); !status.empty() && status != "KEEPALIVED") {
        if (lower_case(status) != "ok") problem = "status " + safe(status);
    }
    return {.ok = problem.empty(),
            .result = result,
            .error = problem,
            .code = error->is_array() ? error[0] : error["code"]};
}

std::unique_ptr<Dialect> make_dialect(Protocol protocol, const PoolSettings& settings, const std::string& agent) {
    PoolSettings pool = settings;
    if (pool.is_algorithm_assumed && !speaks(*pool.algorithm->fixed(), protocol)) pool.algorithm.reset();
    switch (protocol) {
        case Protocol::eth_proxy:
            return make_eth_proxy(pool, agent);
        case Protocol::getwork:
            return make_getwork(pool, agent);
        case Protocol::ethereum_stratum2:
            return make_ethereum_stratum2(pool, agent);
        case Protocol::kawpow:
            return make_kawpow_stratum(pool, agent);
        case Protocol::cryptonote:
            return make_cryptonote(pool, agent);
        case Protocol::daemon:
            return make_daemon(pool, agent);
        case Protocol::iron_fish:
            return make_iron_fish_stratum(pool, agent);
        case Protocol::karlsen:
            return make_karlsen_stratum(pool, agent);
        case Protocol::ergo:
            return make_ergo_stratum(pool, agent);
        case Protocol::conflux:
            return make_conflux_stratum(pool, agent);
        case Protocol::ravencoin_node:
            return make_ravencoin_node(pool, agent);
        case Protocol::firo_node:
            return make_firo_node(pool, agent);
        case Protocol::ergo_node:
            return make_ergo_node(pool, agent);
        case Protocol::iron_fish_node:
            return make_iron_fish_node(pool, agent);
        default:
            return make_ethash_stratum(protocol, pool, agent);
    }
}

}  // namespace adit::pool
