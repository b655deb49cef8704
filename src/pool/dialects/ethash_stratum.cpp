// Plain stratum and EthereumStratum/1.0.0.

#include "pool/dialects/factories.hpp"
#include "pool/dialects/stratum.hpp"

namespace adit::pool {
namespace {

/// What a pool answers to a subscription says little, so the shape of its jobs decides between the two forms.
class EthashStratum final : public Stratum {
public:
    EthashStratum(Protocol opening, const PoolSettings& pool, const std::string& agent)
        : Stratum(pool, agent, {.has_version = opening == Protocol::stratum}), protocol_(opening) {}

    Protocol protocol() const override { return protocol_; }
    bool may_refuse_extranonce() const override { return may_refuse_extranonce_; }

private:
    bool is_plain() const { return protocol_ == Protocol::stratum; }

    json::array subscription() const override {
        return is_plain() ? json::array() : json::array{agent(), "EthereumStratum/1.0.0"};
    }

    void on_subscribed(Field result) override {
        Stratum::on_subscribed(result);
        if (is_plain() || !result->is_array() || !pool().subscribe_to_extranonce) return;
        may_refuse_extranonce_ = true;
        call("mining.extranonce.subscribe", json::array(), [this](const Reply& reply) {
            may_refuse_extranonce_ = !reply.ok;
            if (!reply.ok) note(Severity::detail, "mining.extranonce.subscribe was refused: " + reply.error);
        });
    }

    bool on_call(std::string_view method, Field message) override {
        if (method != "mining.set_difficulty") return Stratum::on_call(method, message);
        set_term(target_, [&] { return Target::from_stratum_difficulty(message["params"][0].real("the difficulty")); });
        return true;
    }

    Job read_job(Field message) override {
        const Field params = message["params"];
        const bool has_target = params[3]->is_string() && !params[3].flag();
        protocol_ = has_target ? Protocol::stratum : Protocol::ethereum_stratum1;
        const Hash256 header = params[has_target ? 1 : 2].hash("the header hash");
        const Hash256 seed = params[has_target ? 2 : 1].hash("the seed hash");
        return {.id = read_job_id(params[0]),
                .work = header_work(header, {.seed = seed}, message["algo"].text()),
                .target = has_target ? Target::from_hex(params[3].text()) : target_.get(),
                .nonces = has_target ? NonceSpace() : nonces(),
                .clean = params[has_target ? 4 : 3].flag().value_or(true)};
    }

    void on_submit(u64 number, const Ticket& ticket, const Share& share) override {
        if (is_plain())
            call_with_share(number, "mining.submit", full_submission(ticket, share), worker_member(pool()));
        else
            call_with_share(number, "mining.submit",
                            json::array{stratum_login(pool()), ticket.token, nonce_tail(share)});
    }

    void on_hashrate(u64 hashes_per_second) override {
        if (is_plain())
            call("eth_submitHashrate", hashrate_report(hashes_per_second), [](const Reply&) {}, worker_member(pool()));
    }

    Protocol protocol_;
    Term<Target> target_{Target::from_stratum_difficulty(1)};
    bool may_refuse_extranonce_ = false;
};

}  // namespace

std::unique_ptr<Dialect> make_ethash_stratum(Protocol opening, const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<EthashStratum>(opening, pool, agent);
}

}  // namespace adit::pool
