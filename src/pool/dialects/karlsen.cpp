// The stratum of Karlsen's pools and of its bridge, which is Kaspa's.

#include "pool/dialects/factories.hpp"
#include "pool/dialects/stratum.hpp"

namespace adit::pool {
namespace {

class KarlsenStratum final : public Stratum {
public:
    KarlsenStratum(const PoolSettings& pool, const std::string& agent) : Stratum(pool, agent, {}) {}

    Protocol protocol() const override { return Protocol::karlsen; }

private:
    bool on_call(std::string_view method, Field message) override {
        if (method != "mining.set_difficulty") return Stratum::on_call(method, message);
        set_term(target_, [&] { return Target::from_kaspa_difficulty(message["params"][0].real("the difficulty")); });
        return true;
    }

    Job read_job(Field message) override {
        const Field params = message["params"];
        if (params[1].size() != 4) throw InputError("its header hash is not a list of four numbers");
        std::array<u64, 10> input{};  // Four words of zeros and the nonce follow the time.
        for (size_t i = 0; i < 4; ++i) input[i] = params[1][i].number("a word of the header hash");
        input[4] = params[2].number("the time");
        return {.id = read_job_id(params[0]),
                .work = Work::from_input(algorithm_of({}), bytes_of(input), std::nullopt),
                .target = target_.get(),
                .nonces = nonces(),
                // A job comes every second, and the chain takes blocks that were found side by side.
                .clean = false};
    }

    void on_submit(u64 number, const Ticket& ticket, const Share& share) override {
        call_with_share(number, "mining.submit", json::array{stratum_login(pool()), ticket.token, whole_nonce(share)});
    }

    Term<Target> target_{Target::from_kaspa_difficulty(1)};
};

}  // namespace

std::unique_ptr<Dialect> make_karlsen_stratum(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<KarlsenStratum>(pool, agent);
}

}  // namespace adit::pool
