// Version 3 of Iron Fish's stratum. Its messages have a body in place of parameters, and even its answers are calls.

#include "pool/dialects/factories.hpp"
#include "pool/dialects/fields.hpp"

namespace adit::pool {
namespace {

class IronFishStratum final : public Dialect {
public:
    IronFishStratum(const PoolSettings& pool, const std::string& agent) : Dialect(pool, agent, {}) {}

    Protocol protocol() const override { return Protocol::iron_fish; }

private:
    static constexpr size_t address_digits = 64;
    static constexpr size_t sequence_offset = 32;

    void on_open() override {
        std::string address = pool().user;
        std::string name = pool().worker;
        // The chain's own server bans an address with a worker joined to it.
        if (address.find('.') == address_digits) {
            name = stratum_login(pool()).substr(address_digits + 1);
            address.resize(address_digits);
        } else {
            (name.empty() ? address : name) += pool().path;
        }
        json::object body{{"version", 3}, {"agent", agent()}, {"publicAddress", address}};
        if (!name.empty()) body["name"] = name;
        body["extend"] = json::array{json::string("mining.submitted")};
        call("mining.subscribe", nullptr, [this](const Reply& reply) { hang_up_if_refused(reply, "login", true); },
             {{"body", body}});
    }

    bool on_call(std::string_view method, Field message) override {
        const Field body = message["body"];
        if (method == "mining.subscribed") {
            nonces_.set([&] { return read_extranonce(body["xn"]); });
            if (!is_authorised()) authorise();
            offer_latest_job();
        } else if (method == "mining.set_target") {
            if (target_.set([&] { return Target::from_hex(body["target"].text("the target")); })) offer_latest_job();
        } else if (method == "mining.notify") {
            latest_job_ = message.value();
            offer_latest_job();
        } else if (method == "mining.wait_for_work") {
            latest_job_ = nullptr;
            emit(event::Paused{});
        } else if (method == "mining.submitted") {
            const bool is_good = body["result"].flag().value_or(false);
            match_reply({is_good, body["result"], is_good ? "" : reason_in(body), body["code"]}, body["id"].number());
        } else if (method == "mining.disconnect") {
            emit(event::Hangup{"the pool sends us away: " + reason_in(body), !is_authorised()});
        } else {
            return false;
        }
        return true;
    }

    /// An error has an id of its own, and that of its request inside. Taken for a reply, it could answer another.
    bool on_push(Field message) override {
        const Field error = message["error"];
        if (!error->is_object() || !error->get_object().contains("id")) return false;
        match_reply({false, message["result"], reason_in(error), error["code"]}, error["id"].number());
        return true;
    }

    std::string reason_in(Field body) const {
        for (const Field text : {body["message"], body["reason"]})
            if (!text.text().empty()) return safe(text.text());
        return "no reason given";
    }

    /// A job waits for its extranonce and its target.
    void offer_latest_job() {
        if (latest_job_.is_null() || !is_authorised() || !target_.is_set()) return;
        const Field body = Field(latest_job_)["body"];
        offer_job(body["miningRequestId"].value(), [&] { return read_job(body); });
    }

    Job read_job(Field body) {
        Work work = Work::from_input(algorithm_of({}), parse_hex(body["header"].text("the header"), "the header"),
                                     std::nullopt);
        work.height = load<u32>(&work.input[sequence_offset]);
        return {.id = read_job_id(body["miningRequestId"]),
                .work = std::move(work),
                .target = target_.get(),
                .nonces = nonces_.get()};
    }

    void on_submit(u64 number, const Ticket& ticket, const Share& share) override {
        const json::object body{{"miningRequestId", ticket.token}, {"randomness", fmt::format("{:016x}", share.nonce)}};
        call_with_share(number, "mining.submit", nullptr, {{"body", body}});
    }

    Term<NonceSpace> nonces_;
    Term<Target> target_;
    json::value latest_job_;
};

}  // namespace

std::unique_ptr<Dialect> make_iron_fish_stratum(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<IronFishStratum>(pool, agent);
}

}  // namespace adit::pool
