// KawPow's stratum, which most of its siblings' pools speak too.

#include "pool/dialects/factories.hpp"
#include "pool/dialects/stratum.hpp"

namespace adit::pool {
namespace {

class KawpowStratum final : public Stratum {
public:
    KawpowStratum(const PoolSettings& pool, const std::string& agent) : Stratum(pool, agent, {}) {}

    Protocol protocol() const override { return Protocol::kawpow; }

private:
    bool on_call(std::string_view method, Field message) override {
        if (method != "mining.set_target") return Stratum::on_call(method, message);
        set_term(fallback_target_, [&] { return Target::from_hex(message["params"][0].text("the target")); });
        return true;
    }

    Job read_job(Field message) override {
        const Field params = message["params"];
        // Checked first, since an Ethash pool's job has none and its other members would give a misleading error.
        if (!params[5].number())
            throw InputError("it has no height, which KawPow needs to select its program; is this an Ethash pool?");
        // The seed hash only repeats what the height says, so a job can do without it.
        const Clues clues{params[5].number(), hash_in(params[2])};
        return {.id = read_job_id(params[0]),
                .work = header_work(params[1].hash("the header hash"), clues, message["algo"].text()),
                .target = read_target(params[3]),
                .nonces = nonces(),
                .clean = params[4].flag().value_or(true)};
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

std::unique_ptr<Dialect> make_kawpow_stratum(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<KawpowStratum>(pool, agent);
}

}  // namespace adit::pool
