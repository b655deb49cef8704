// The pool's side of Ergo's stratum.

#include "server/stratum_service.hpp"

namespace adit::server {
namespace {

class ErgoService final : public StratumService {
public:
    using StratumService::StratumService;

    std::string_view name() const override { return "Ergo stratum"; }

    Claim read_claim(Field params) const override {
        Claim claim = claim_with_tail(params[1], params[2]);
        if (claim.round && read_digits(params[4], 16) != claim.attempt.nonce)
            throw InputError("the whole nonce is not the extranonce {} and the miner's part", extranonce_hex());
        return claim;
    }

    void announce() override {
        constexpr int block_version = 2;
        notify("mining.set_difficulty", json::array{json::value(1)});
        notify("mining.notify", {offer().id(), height(), header_hex(), "", "", block_version,
                                 target_for(offer().difficulty).decimal(), "", offer().is_clean});
    }

private:
    json::value subscription() const override {
        const std::string id = std::to_string(context().miner_number);
        constexpr int free_bytes = 6;
        return json::array{json::array{json::array{"mining.set_difficulty", id}, json::array{"mining.notify", id}},
                           extranonce_hex(), free_bytes};
    }
};

}  // namespace

std::unique_ptr<Service> make_ergo_service(Field request, bool is_http, const Service::Context& context) {
    return make_for_subscription<ErgoService>(request, is_http, context);
}

}  // namespace adit::server
