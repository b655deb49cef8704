// The pool's side of the dialects of Ethash, Etchash and KawPow.

#include "core/error.hpp"
#include "server/service.hpp"

namespace adit::server {
namespace {

class DatasetService : public Service {
public:
    using Service::Service;

protected:
    std::string header_hex() const { return to_hex(round().work.input); }
    std::string seed_hex() const { return to_hex(round().work.seed_hash()); }
    std::string target_hex() const { return to_hex(target_of(round()).boundary()); }
    std::string extranonce_hex() const { return fmt::format("{:04x}", context().extranonce); }
    u64 height() const { return *round().work.height; }

    virtual Target target_of(const Round& of) const { return Target::from_difficulty(of.difficulty); }

    Claim claim_for(u64 round_number, u64 nonce) const {
        Claim claim{.job_id = Round{round_number}.id(), .round = context().rounds.find(round_number)};
        if (!claim.round) return claim;
        claim.attempt = {claim.round->work, nonce};
        claim.target = target_of(*claim.round);
        claim.key = nonce;
        return claim;
    }

    /// For the dialects that send the whole nonce, the header hash and the mix.
    Claim claim_with_proof(u64 round_number, Field nonce, Field header, Field mix) const {
        Claim claim = claim_for(round_number, read_digits(nonce, 16));
        if (claim.round && header.hash("the header hash") != claim.round->work.header())
            throw InputError("the header hash is not that of the job");
        claim.mix = mix.hash("the mix hash");
        return claim;
    }

    /// For those that send what follows the extranonce.
    Claim claim_with_tail(Field job_id, Field tail) const {
        return claim_for(number_of(job_id), u64{context().extranonce} << 48 | read_digits(tail, 12));
    }

    static u64 number_of(Field job_id) { return Rounds::number_in(job_id.text("the job's id")); }

private:
    static u64 read_digits(Field nonce, size_t count) {
        const std::string_view digits = hex_digits(nonce.text("the nonce"), "the nonce");
        if (digits.size() != count) throw InputError("the nonce must have {} hex digits, not {}", count, digits.size());
        return parse_hex_number(digits, "the nonce");
    }
};

/// getwork is the same without a login and without pushes.
class EthProxyService final : public DatasetService {
public:
    EthProxyService(const Context& context, bool is_http) : DatasetService(context), is_http_(is_http) {}

    std::string_view name() const override { return is_http_ ? "getwork" : "eth-proxy"; }
    std::string_view submit_method() const override { return "eth_submitWork"; }

    bool serve(std::string_view method, Field request) override {
        if (method == "eth_submitLogin") context().on_login(request["params"][0].text("the login"));
        if (method == "eth_getWork")
            reply(request["id"].value(), work());
        else if (method == "eth_submitLogin" || method == "eth_submitHashrate")
            reply(request["id"].value(), true);
        else
            return false;
        return true;
    }

    Claim read_claim(Field params) const override {
        return claim_with_proof(Rounds::number_in(params[1].hash("the header hash")), params[0], params[1], params[2]);
    }

    void announce() override {
        if (!is_http_) reply(0, work());
    }

private:
    json::array work() const {
        return {"0x" + header_hex(), "0x" + seed_hex(), "0x" + target_hex(), fmt::format("{:#x}", height())};
    }

    bool is_http_;
};

/// The dialects that subscribe, authorise and then get mining.notify.
class StratumService : public DatasetService {
public:
    using DatasetService::DatasetService;

    std::string_view submit_method() const override { return "mining.submit"; }

    bool serve(std::string_view method, Field request) override {
        const json::value& id = request["id"].value();
        if (method == "mining.subscribe") {
            reply(id, subscription());
        } else if (method == "mining.authorize") {
            context().on_login(request["params"][0].text("the login"));
            reply(id, authorisation());
            announce();
        } else if (method == "mining.extranonce.subscribe" || method == "eth_submitHashrate") {
            reply(id, true);
        } else {
            return false;
        }
        return true;
    }

    Claim read_claim(Field params) const override {
        return claim_with_proof(number_of(params[1]), params[2], params[3], params[4]);
    }

protected:
    virtual json::value subscription() const = 0;
    virtual json::value authorisation() const { return true; }

    void notify(std::string_view method, const json::array& params) {
        context().send({{"id", nullptr}, {"method", method}, {"params", params}});
    }
};

class PlainStratumService final : public StratumService {
public:
    using StratumService::StratumService;

    std::string_view name() const override { return "plain stratum"; }

    void announce() override {
        notify("mining.notify", {round().id(), "0x" + header_hex(), "0x" + seed_hex(), "0x" + target_hex(), true});
    }

private:
    json::value subscription() const override { return true; }
};

class KawpowService final : public StratumService {
public:
    using StratumService::StratumService;

    std::string_view name() const override { return "KawPow stratum"; }

    Claim read_claim(Field params) const override {
        Claim claim = StratumService::read_claim(params);
        if (claim.round && claim.attempt.nonce >> 48 != context().extranonce)
            throw InputError("the nonce does not begin with the extranonce {}", extranonce_hex());
        return claim;
    }

    void announce() override {
        // There is no chain, so the block's target is one that no share will meet.
        constexpr std::string_view bits = "1500ffff";
        notify("mining.set_target", json::array{json::string(target_hex())});
        notify("mining.notify", {round().id(), header_hex(), seed_hex(), target_hex(), true, height(), bits});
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
        notify("mining.set_difficulty", json::array{json::value(wire_difficulty(round()))});
        notify("mining.notify", {round().id(), seed_hex(), header_hex(), true});
    }

private:
    static double wire_difficulty(const Round& of) {
        constexpr double hashes_per_unit = 0x1p48 / 0xffff;
        return static_cast<double>(of.difficulty) / hashes_per_unit;
    }

    /// Rounding makes this differ in its low bits from the other dialects' target, and the miner goes by the wire.
    Target target_of(const Round& of) const override { return Target::from_stratum_difficulty(wire_difficulty(of)); }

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
        const json::object terms{{"epoch", fmt::format("{:x}", round().work.table.number)},
                                 {"target", target.substr(target.find_first_not_of('0'))},
                                 {"algo", round().work.algorithm->name},
                                 {"extranonce", extranonce_hex()}};
        context().send({{"method", "mining.set"}, {"params", terms}});
        context().send({{"method", "mining.notify"},
                        {"params", json::array{round().id(), fmt::format("{:x}", height()), header_hex(), "1"}}});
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
    return request["method"].text() == "mining.subscribe" && !is_http ? std::make_unique<KawpowService>(context)
                                                                      : nullptr;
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
