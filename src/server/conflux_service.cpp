// The pool's side of Conflux's stratum.

#include "server/stratum_service.hpp"

namespace adit::server {
namespace {

class ConfluxService final : public DatasetService {
public:
    using DatasetService::DatasetService;

    std::string_view name() const override { return "Conflux stratum"; }
    std::string_view submit_method() const override { return "mining.submit"; }

    bool serve(std::string_view method, Field request) override {
        if (method != "mining.subscribe") return false;
        context().on_login({request["params"][0].text("the login"), request["params"][1].text()});
        reply(request["id"].value(), true);
        return true;
    }

    Claim read_claim(Field params) const override {
        // The chain's nonce has 256 bits, of which miners use the 64 that are hashed.
        std::string_view digits = hex_digits(params[2].text("the nonce"), "the nonce");
        while (digits.size() > 16 && digits.front() == '0') digits.remove_prefix(1);
        Claim claim = claim_for(context().rounds.number_of(params[1].hash("the job's id")),
                                parse_hex_number(digits, "the nonce"));
        require_header(claim, params[3]);
        return claim;
    }

    void announce() override {
        const std::string header = "0x" + header_hex();
        const std::string target = target_hex();
        const json::array params{header, std::to_string(height()), header,
                                 "0x" + target.substr(target.find_first_not_of('0'))};
        context().send({{"id", round().number}, {"method", "mining.notify"}, {"params", params}});
    }

    void accept_share(const json::value& id, bool /*is_stale*/) override { reply(id, json::array{json::value(true)}); }
    void refuse_share(const json::value& id, std::string_view reason) override {
        reply(id, json::array{false, reason});
    }

private:
    net::RpcStyle style() const override { return net::RpcStyle::standard; }
};

}  // namespace

std::unique_ptr<Service> make_conflux_service(Field request, bool is_http, const Service::Context& context) {
    return make_for_subscription<ConfluxService>(request, is_http, context);
}

}  // namespace adit::server
