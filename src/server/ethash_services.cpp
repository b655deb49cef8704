// The pool's side of the dialects of the Ethash and ProgPoW families.

#include "server/stratum_service.hpp"

namespace adit::server {
namespace {

/// getwork is the same without a login and without pushes.
class EthProxyService final : public DatasetService {
public:
    EthProxyService(const Context& context, bool is_http) : DatasetService(context), is_http_(is_http) {}

    std::string_view name() const override { return is_http_ ? "getwork" : "eth-proxy"; }
    std::string_view submit_method() const override { return "eth_submitWork"; }

    bool serve(std::string_view method, Field request) override {
        const json::value& id = request["id"].value();
        if (method == "eth_submitLogin")
            context().on_login(
                {request["params"][0].text("the login"), request["params"][1].text(), request["worker"].text()});
        if (method == "eth_getWork" && !is_http_ && !context().rounds.current())
            awaited_id_ = id;
        else if (method == "eth_getWork")
            reply(id, work());
        else if (method == "eth_submitLogin" || method == "eth_submitHashrate")
            reply(id, true);
        else
            return false;
        return true;
    }

    Claim read_claim(Field params) const override {
        return claim_with_proof(context().rounds.number_of(params[1].hash("the header hash")), params[0], params[1],
                                params[2]);
    }

    void announce() override {
        if (!is_http_) reply(std::exchange(awaited_id_, 0), work());
    }

    /// The miner asks for its first job.
    void greet() override {}

private:
    json::array work() const {
        // Where miners need the height, they expect eight bytes.
        const int digits = round().work().algorithm->needs_height() ? 16 : 1;
        return {"0x" + header_hex(), "0x" + seed_hex(), "0x" + target_hex(),
                fmt::format("0x{:0{}x}", height(), digits)};
    }

    bool is_http_;
    json::value awaited_id_ = 0;  ///< Of a request that came before the first job. A push has 0.
};

/// For the dialects that send user, job id, nonce, header hash and mix.
class ProvingService : public StratumService {
public:
    using StratumService::StratumService;

    Claim read_claim(Field params) const override {
        return claim_with_proof(number_of(params[1]), params[2], params[3], params[4]);
    }
};

class PlainStratumService final : public ProvingService {
public:
    using ProvingService::ProvingService;

    std::string_view name() const override { return "plain stratum"; }

    void announce() override {
        notify("mining.notify",
               {offer().id(), "0x" + header_hex(), "0x" + seed_hex(), "0x" + target_hex(), offer().is_clean});
    }

private:
    json::value subscription() const override { return true; }
};

class KawpowService final : public ProvingService {
public:
    using ProvingService::ProvingService;

    std::string_view name() const override { return "KawPow stratum"; }

    Claim read_claim(Field params) const override {
        Claim claim = ProvingService::read_claim(params);
        require_extranonce(claim);
        return claim;
    }

    void announce() override {
        // A made-up job has no chain, so its block's target is one that no share will meet.
        const std::string bits = round().is_from_node ? round().job->target.compact_hex() : "1500ffff";
        notify("mining.set_target", json::array{json::string(target_hex())});
        notify("mining.notify",
               {offer().id(), header_hex(), seed_hex(), target_hex(), offer().is_clean, height(), bits});
    }

private:
    json::value subscription() const override { return json::array{nullptr, extranonce_hex()}; }
};

class EthereumStratum1Service final : public StratumService {
public:
    using StratumService::StratumService;

    std::string_view name() const override { return "EthereumStratum/1.0.0"; }

    Claim read_claim(Field params) const override { return claim_with_tail(params[1], params[2]); }

    void announce() override {
        notify("mining.set_difficulty", json::array{json::value(wire_difficulty(offer().difficulty))});
        notify("mining.notify", {offer().id(), seed_hex(), header_hex(), offer().is_clean});
    }

    /// Rounding makes this differ in its low bits from the other dialects' target.
    Target target_for(u64 difficulty) const override {
        return Target::from_stratum_difficulty(wire_difficulty(difficulty));
    }

private:
    static double wire_difficulty(u64 hashes) {
        constexpr double hashes_per_unit = 0x1p48 / 0xffff;
        return static_cast<double>(hashes) / hashes_per_unit;
    }

    json::value subscription() const override {
        return json::array{json::array{"mining.notify", std::to_string(context().miner_number), name()},
                           extranonce_hex()};
    }
};

class EthereumStratum2Service final : public StratumService {
public:
    using StratumService::StratumService;

    std::string_view name() const override { return "EthereumStratum/2.0.0"; }

    bool serve(std::string_view method, Field request) override {
        if (method == "mining.hello")
            reply(request["id"].value(), json::object{{"proto", name()},
                                                      {"encoding", "plain"},
                                                      {"resume", "0"},
                                                      {"timeout", "b4"},
                                                      {"maxerrors", "5"},
                                                      {"node", "adit"}});
        else if (method == "mining.noop" || method == "mining.hashrate")
            reply(request["id"].value(), nullptr);
        else
            return StratumService::serve(method, request);
        return true;
    }

    Claim read_claim(Field params) const override { return claim_with_tail(params[0], params[1]); }

    void announce() override {
        const std::string target = target_hex();
        const json::object terms{{"epoch", fmt::format("{:x}", round().work().table.number)},
                                 {"target", target.substr(target.find_first_not_of('0'))},
                                 {"algo", round().work().algorithm->name},
                                 {"extranonce", extranonce_hex()}};
        context().send({{"method", "mining.set"}, {"params", terms}});
        context().send({{"method", "mining.notify"},
                        {"params", json::array{offer().id(), fmt::format("{:x}", height()), header_hex(),
                                               offer().is_clean ? "1" : "0"}}});
    }

    void accept_share(const json::value& id, bool is_stale) override {
        if (is_stale)
            remark(id, 202, "Stale");
        else
            reply(id, nullptr);
    }

    void refuse(const json::value& id, std::string_view reason) override { remark(id, 400, reason); }

private:
    json::value subscription() const override { return json::string(fmt::format("s-{}", context().miner_number)); }
    json::value authorisation() const override { return "w-1"; }

    net::RpcStyle style() const override { return net::RpcStyle::bare; }

    void remark(const json::value& id, int code, std::string_view text) {
        context().send(net::rpc_error(id, code, text, style()));
    }
};

}  // namespace

std::unique_ptr<Service> make_kawpow_service(Field request, bool is_http, const Service::Context& context) {
    return make_for_subscription<KawpowService>(request, is_http, context);
}

std::unique_ptr<Service> make_eth_proxy_service(Field request, bool is_http, const Service::Context& context) {
    if (is_http || request["method"].text() != "eth_submitLogin") return nullptr;
    return std::make_unique<EthProxyService>(context, false);
}

std::unique_ptr<Service> make_ethash_service(Field request, bool is_http, const Service::Context& context) {
    const std::string_view method = request["method"].text();
    if (is_http || method == "eth_submitLogin") return std::make_unique<EthProxyService>(context, is_http);
    if (method == "mining.hello") return std::make_unique<EthereumStratum2Service>(context);
    if (method != "mining.subscribe") return nullptr;
    if (request["params"][1].text() == "EthereumStratum/1.0.0")
        return std::make_unique<EthereumStratum1Service>(context);
    return std::make_unique<PlainStratumService>(context);
}

}  // namespace adit::server
