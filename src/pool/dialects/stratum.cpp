#include "pool/dialects/stratum.hpp"

namespace adit::pool {

void Stratum::on_open() {
    call("mining.subscribe", subscription(), [this](const Reply& reply) {
        if (hang_up_if_refused(reply, "subscription", false)) return;
        is_subscribed_ = true;
        if (!take_job_in(reply.result)) on_subscribed(reply.result);
        log_in();
        offer_latest_job();
    });
}

void Stratum::on_subscribed(Field result) {
    // Karlsen's pools may name a protocol in its place.
    if (result[1]->is_null() || result[1].text().starts_with("EthereumStratum")) return;
    nonces_.set([&] { return read_extranonce(result[1]); });
}

bool Stratum::on_call(std::string_view method, Field message) {
    if (method == "mining.set_extranonce" || method == "set_extranonce") {
        set_term(nonces_, [&] { return read_extranonce(message["params"][0]); });
    } else if (method == "mining.notify") {
        latest_job_ = message.value();
        log_in();
        offer_latest_job();
    } else {
        return false;
    }
    return true;
}

json::array Stratum::full_submission(const Ticket& ticket, const Share& share) const {
    json::array params{stratum_login(pool()), ticket.token};
    for (const json::value& value : proof_of(share)) params.push_back(value);
    return params;
}

void Stratum::log_in() {
    if (std::exchange(has_sent_login_, true)) return;
    call("mining.authorize", json::array{stratum_login(pool()), pool().password}, [this](const Reply& reply) {
        if (hang_up_if_refused(reply, "login", true)) return;
        authorise();
        if (take_job_in(reply.result) || !is_subscribed_) offer_latest_job();
    });
}

/// A job waits for the answer to the subscription, which may have its extranonce, unless the pool skips that.
void Stratum::offer_latest_job() {
    if (latest_job_.is_null() || !(is_subscribed_ || is_authorised())) return;
    const Field message(latest_job_);
    offer_notified_job(message["params"], [&] { return read_job(message); });
}

/// Parity answers a subscription with the first job.
bool Stratum::take_job_in(Field result) {
    const bool is_job = result[1].text().size() >= 64 && result[2].text().size() >= 64;
    if (is_job) latest_job_ = json::object{{"params", result.value()}};
    return is_job;
}

}  // namespace adit::pool
