// The stratum of Conflux's node and pools. The subscription is the login.

#include "pool/dialects/factories.hpp"
#include "pool/dialects/fields.hpp"

namespace adit::pool {
namespace {

class ConfluxStratum final : public Dialect {
public:
    ConfluxStratum(const PoolSettings& pool, const std::string& agent) : Dialect(pool, agent, {.has_version = true}) {}

    Protocol protocol() const override { return Protocol::conflux; }

private:
    /// A no may also be [false] or [false, reason].
    Reply unwrapped(const Reply& reply) const {
        if (!reply.ok || reply.result[0].flag().value_or(true)) return reply;
        const std::string_view reason = reply.result[1].text();
        return {false, reply.result, reason.empty() ? "no reason given" : safe(reason), reply.code};
    }

    void on_open() override {
        call("mining.subscribe", json::array{stratum_login(pool()), pool().password}, [this](const Reply& reply) {
            if (!hang_up_if_refused(unwrapped(reply), "login", true)) authorise();
        });
    }

    bool on_call(std::string_view method, Field message) override {
        const Field params = message["params"];
        if (method == "mining.notify") {
            latest_job_ = params.value();
            offer_latest_job();
        } else if (method == "mining.set_extranonce") {
            if (nonces_.set([&] { return read_extranonce(params[0]); })) offer_latest_job();
        } else {
            return false;
        }
        return true;
    }

    void offer_latest_job() {
        const Field params(latest_job_);
        if (!params->is_null()) offer_notified_job(params, [&] { return read_job(params); });
    }

    Job read_job(Field params) {
        const u64 height = params[1].number("the height");
        Job job{.id = read_job_id(params[0]),
                .work = header_work(params[2].hash("the header hash"), {height}),
                .target = Target::from_hex(params[3].text("the target")),
                .nonces = nonces_.get(),
                // A height may have several jobs in quick succession.
                .clean = height != last_height_};
        last_height_ = height;
        return job;
    }

    void on_submit(u64 number, const Ticket& ticket, const Share& share) override {
        call_with_share(number, "mining.submit",
                        json::array{stratum_login(pool()), ticket.token, whole_nonce(share),
                                    net::prefixed_hex(share.job->work.input)});
    }

    event::Answer read_verdict(const Reply& reply) override { return Dialect::read_verdict(unwrapped(reply)); }

    Term<NonceSpace> nonces_;
    json::value latest_job_;
    std::optional<u64> last_height_;
};

}  // namespace

std::unique_ptr<Dialect> make_conflux_stratum(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<ConfluxStratum>(pool, agent);
}

}  // namespace adit::pool
