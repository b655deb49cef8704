// The dialects that open with mining.subscribe: plain stratum, EthereumStratum/1.0.0 and KawPow's.

#include "pool/dialects/factories.hpp"
#include "pool/dialects/fields.hpp"

namespace adit::pool {
namespace {

class Stratum : public Dialect {
protected:
    using Dialect::Dialect;

    virtual json::array subscription() const = 0;
    virtual void on_subscribed(Field /*result*/) {}
    /// `params` are those of mining.notify.
    virtual Job read_job(const Algorithm& algorithm, Field params) = 0;

    void on_open() override {
        call("mining.subscribe", subscription(), [this](const Reply& reply) {
            if (hang_up_if_refused(reply, "subscription", false)) return;
            is_subscribed_ = true;
            if (!take_job_in(reply.result)) {
                if (!reply.result[1]->is_null()) nonces_.set([&] { return read_extranonce(reply.result[1]); });
                on_subscribed(reply.result);
            }
            log_in();
            offer_latest_job();
        });
    }

    bool on_call(std::string_view method, Field message) override {
        if (method == "mining.set_extranonce") {
            if (nonces_.set([&] { return read_extranonce(message["params"][0]); })) offer_latest_job();
        } else if (method == "mining.notify") {
            latest_job_ = message.value();
            log_in();
            offer_latest_job();
        } else {
            return false;
        }
        return true;
    }

    /// A job waits for the answer to the subscription, which may have its extranonce, unless the pool skips that.
    void offer_latest_job() {
        if (latest_job_.is_null() || !(is_subscribed_ || is_authorised())) return;
        const Field message(latest_job_);
        offer_job(message["params"][0].value(),
                  [&] { return read_job(read_dataset_algorithm(message["algo"].text(), pool()), message["params"]); });
    }

    /// User, job id, whole nonce, header hash and mix.
    json::array full_submission(const Ticket& ticket, const Share& share) const {
        json::array params{stratum_login(pool()), ticket.token};
        for (const json::value& value : proof_of(share)) params.push_back(value);
        return params;
    }

    const NonceSpace& nonces() const { return nonces_.get(); }

private:
    void log_in() {
        if (std::exchange(has_sent_login_, true)) return;
        call("mining.authorize", json::array{stratum_login(pool()), pool().password}, [this](const Reply& reply) {
            if (hang_up_if_refused(reply, "login", true)) return;
            authorise();
            if (take_job_in(reply.result) || !is_subscribed_) offer_latest_job();
        });
    }

    /// Parity answers a subscription with the first job.
    bool take_job_in(Field result) {
        const bool is_job = result[1].text().size() >= 64 && result[2].text().size() >= 64;
        if (is_job) latest_job_ = json::object{{"params", result.value()}};
        return is_job;
    }

    Term<NonceSpace> nonces_;
    json::value latest_job_;
    bool is_subscribed_ = false;
    bool has_sent_login_ = false;
};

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
        if (is_plain() || !result->is_array() || !pool().subscribe_to_extranonce) return;
        may_refuse_extranonce_ = true;
        call("mining.extranonce.subscribe", json::array(), [this](const Reply& reply) {
            may_refuse_extranonce_ = !reply.ok;
            if (!reply.ok) note(Severity::detail, "mining.extranonce.subscribe was refused: " + reply.error);
        });
    }

    bool on_call(std::string_view method, Field message) override {
        if (method != "mining.set_difficulty") return Stratum::on_call(method, message);
        if (target_.set([&] { return Target::from_stratum_difficulty(message["params"][0].real("the difficulty")); }))
            offer_latest_job();
        return true;
    }

    Job read_job(const Algorithm& algorithm, Field params) override {
        const bool has_target = params[3]->is_string() && !params[3].flag();
        protocol_ = has_target ? Protocol::stratum : Protocol::ethereum_stratum1;
        const Hash256 header = params[has_target ? 1 : 2].hash("the header hash");
        const Hash256 seed = params[has_target ? 2 : 1].hash("the seed hash");
        if (has_target) refuse_kawpow(algorithm, params, seed);
        return {.id = read_job_id(params[0]),
                .work = header_work(algorithm, header, std::nullopt, seed),
                .target = has_target ? Target::from_hex(params[3].text()) : target_.get(),
                .nonces = has_target ? NonceSpace() : nonces(),
                .clean = params[has_target ? 4 : 3].flag().value_or(true)};
    }

    /// A KawPow job looks like a plain one but for its height and bits, and every share of it would be refused.
    static void refuse_kawpow(const Algorithm& wanted, Field params, const Hash256& seed) {
        const std::optional<u64> height = params[5]->is_number() ? params[5].number() : std::nullopt;
        if (!height || (wanted.has_seed_at(*height, seed) && params[6]->is_null())) return;
        if (find_algorithm("kawpow").has_seed_at(*height, seed))
            throw InputError("its height and seed hash are those of a KawPow job; try -a kawpow");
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

class KawpowStratum final : public Stratum {
public:
    KawpowStratum(const PoolSettings& pool, const std::string& agent) : Stratum(pool, agent, {}) {}

    Protocol protocol() const override { return Protocol::kawpow; }

private:
    json::array subscription() const override { return json::array{json::string(agent())}; }

    bool on_call(std::string_view method, Field message) override {
        if (method != "mining.set_target") return Stratum::on_call(method, message);
        if (fallback_target_.set([&] { return Target::from_hex(message["params"][0].text("the target")); }))
            offer_latest_job();
        return true;
    }

    Job read_job(const Algorithm& algorithm, Field params) override {
        // Checked first, since an Ethash pool's job has none and its other members would give a misleading error.
        if (!params[5].number())
            throw InputError("it has no height, which KawPow needs to select its program; is this an Ethash pool?");
        return {
            .id = read_job_id(params[0]),
            .work = header_work(algorithm, params[1].hash("the header hash"), params[5].number(), read_seed(params[2])),
            .target = read_target(params[3]),
            .nonces = nonces(),
            .clean = params[4].flag().value_or(true)};
    }

    /// It only repeats what the height says.
    static std::optional<Hash256> read_seed(Field seed) {
        try {
            return seed.hash("the seed hash");
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    Target read_target(Field target) const {
        if (!target.text().empty()) return Target::from_hex(target.text());
        if (!fallback_target_.get()) throw InputError("it has no target, and mining.set_target gave none");
        return *fallback_target_.get();
    }

    void on_submit(u64 number, const Ticket& ticket, const Share& share) override {
        call_with_share(number, "mining.submit", full_submission(ticket, share));
    }

    Term<std::optional<Target>> fallback_target_;
};

}  // namespace

std::unique_ptr<Dialect> make_ethash_stratum(Protocol opening, const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<EthashStratum>(opening, pool, agent);
}

std::unique_ptr<Dialect> make_kawpow_stratum(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<KawpowStratum>(pool, agent);
}

}  // namespace adit::pool
