// The stratum of Ergo's pools.

#include "pool/dialects/factories.hpp"
#include "pool/dialects/stratum.hpp"

namespace adit::pool {
namespace {

class ErgoStratum final : public Stratum {
public:
    ErgoStratum(const PoolSettings& pool, const std::string& agent) : Stratum(pool, agent, {}) {}

    Protocol protocol() const override { return Protocol::ergo; }

private:
    /// A job has its own target, and the difficulty means something else at each pool.
    bool on_call(std::string_view method, Field message) override {
        return method == "mining.set_difficulty" || Stratum::on_call(method, message);
    }

    Job read_job(Field message) override {
        const Field params = message["params"];
        return {.id = read_job_id(params[0]),
                .work = header_work(params[2].hash("the header hash"), {params[1].number("the height")}),
                .target = Target::from_decimal(params[6].digits("the target")),
                .nonces = nonces(),
                .clean = params[8].flag().value_or(true)};
    }

    void on_submit(u64 number, const Ticket& ticket, const Share& share) override {
        // Nobody reads the time, but some pools refuse an empty one.
        call_with_share(number, "mining.submit",
                        json::array{stratum_login(pool()), ticket.token, nonce_tail(share), "undefined",
                                    fmt::format("{:016x}", share.nonce)});
    }
};

}  // namespace

std::unique_ptr<Dialect> make_ergo_stratum(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<ErgoStratum>(pool, agent);
}

}  // namespace adit::pool
