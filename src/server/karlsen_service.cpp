// The pool's side of Karlsen's stratum.

#include "server/stratum_service.hpp"

namespace adit::server {
namespace {

class KarlsenService final : public StratumService {
public:
    using StratumService::StratumService;

    std::string_view name() const override { return "Karlsen stratum"; }

    Claim read_claim(Field params) const override { return claim_with_extranonce(number_of(params[1]), params[2]); }

    void announce() override {
        if (!std::exchange(has_sent_extranonce_, true))
            notify("set_extranonce", json::array{json::string(extranonce_hex())});
        const auto words = load<std::array<u64, 5>>(round().work().input.data());
        notify("mining.set_difficulty", json::array{json::value(wire_difficulty(offer().difficulty))});
        notify("mining.notify", {offer().id(), json::array{words[0], words[1], words[2], words[3]}, words[4]});
    }

    Target target_for(u64 difficulty) const override {
        return Target::from_kaspa_difficulty(wire_difficulty(difficulty));
    }

private:
    static double wire_difficulty(u64 hashes) { return static_cast<double>(hashes) / 0x1p32; }

    json::value subscription() const override { return json::array{true, "EthereumStratum/1.0.0"}; }

    bool has_sent_extranonce_ = false;
};

}  // namespace

std::unique_ptr<Service> make_karlsen_service(Field request, bool is_http, const Service::Context& context) {
    return make_for_subscription<KarlsenService>(request, is_http, context);
}

}  // namespace adit::server
