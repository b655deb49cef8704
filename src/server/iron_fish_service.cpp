// The pool's side of Iron Fish's stratum.

#include "server/stratum_service.hpp"

namespace adit::server {
namespace {

class IronFishService final : public DatasetService {
public:
    using DatasetService::DatasetService;

    std::string_view name() const override { return "Iron Fish stratum"; }
    std::string_view submit_method() const override { return "mining.submit"; }
    std::string_view parameters_member() const override { return "body"; }

    bool serve(std::string_view method, Field request) override {
        if (method != "mining.subscribe") return false;
        const Field body = request["body"];
        if (body["version"].number() != 3U) throw InputError("only version 3 is served");
        context().on_login({.user = body["publicAddress"].text("the address"), .worker = body["name"].text()});
        for (size_t i = 0; i < body["extend"].size(); ++i)
            wants_verdicts_ |= body["extend"][i].text() == "mining.submitted";
        tell("mining.subscribed", {{"clientId", context().miner_number}, {"xn", extranonce_hex()}});
        return true;
    }

    Claim read_claim(Field body) const override {
        return claim_with_extranonce(body["miningRequestId"].number("the job's id"), body["randomness"]);
    }

    void announce() override {
        tell("mining.set_target", {{"target", target_hex()}});
        tell("mining.notify", {{"miningRequestId", round().number}, {"header", header_hex()}});
    }

    void accept_share(const json::value& id, bool /*is_stale*/) override {
        if (wants_verdicts_) tell("mining.submitted", {{"id", id}, {"result", true}});
    }

    void refuse_share(const json::value& id, std::string_view reason) override {
        if (wants_verdicts_) tell("mining.submitted", {{"id", id}, {"result", false}, {"message", reason}});
    }

    void refuse(const json::value& id, std::string_view reason) override {
        context().send({{"id", ++last_id_}, {"error", json::object{{"id", id}, {"message", reason}}}});
    }

private:
    void tell(std::string_view method, const json::object& body) {
        context().send({{"id", ++last_id_}, {"method", method}, {"body", body}});
    }

    u64 last_id_ = 0;
    bool wants_verdicts_ = false;
};

}  // namespace

std::unique_ptr<Service> make_iron_fish_service(Field request, bool is_http, const Service::Context& context) {
    return request["body"]->is_object() ? make_for_subscription<IronFishService>(request, is_http, context) : nullptr;
}

}  // namespace adit::server
