// The pool's side of CryptoNote stratum.

#include <limits>

#include "core/error.hpp"
#include "pool/nodes/cryptonote_block.hpp"
#include "server/blob_slots.hpp"
#include "server/service.hpp"

namespace adit::server {
namespace {

/// Four bytes, which every miner reads, for as long as they hold the difficulty to a part in a thousand.
std::string wire_target(u64 difficulty) {
    if (const u64 target = std::numeric_limits<u32>::max() / difficulty; target >= 1000)
        return to_hex(bytes_of(std::array{static_cast<u32>(target)}));
    return to_hex(bytes_of(std::array{std::numeric_limits<u64>::max() / difficulty}));
}

class CryptonoteService final : public Service {
public:
    using Service::Service;

    std::string_view name() const override { return "CryptoNote stratum"; }
    std::string_view submit_method() const override { return "submit"; }

    bool serve(std::string_view method, Field request) override {
        const json::value& id = request["id"].value();
        if (method == "login") {
            const Field params = request["params"];
            context().on_login({params["login"].text("the login"), params["pass"].text(), params["rigid"].text()});
            login_id_ = id;
        } else if (method == "getjob") {
            reply(id, job());
        } else if (method == "keepalived") {
            reply(id, json::object{{"status", "KEEPALIVED"}});
        } else {
            return false;
        }
        return true;
    }

    Claim read_claim(Field params) const override {
        Claim claim{.job_id = std::string(params["job_id"].text("the job's id"))};
        claim.round = context().rounds.find(Offer::round_number_in(claim.job_id));
        if (!claim.round) return claim;
        const Bytes nonce = parse_hex(params["nonce"].text("the nonce"), "the nonce");
        if (nonce.size() != 4) throw InputError("the nonce must have 8 hex digits, not {}", 2 * nonce.size());
        claim.attempt = {own_work(*claim.round), load<u32>(nonce.data())};
        claim.seconds_ahead = claim.round->is_from_node ? slot().seconds_ahead : 0;
        claim.key =
            (claim.round->is_from_node ? claim.seconds_ahead : context().miner_number) << 32 | claim.attempt.nonce;
        claim.answer.hash = params["result"].hash("the result");
        return claim;
    }

    /// The answer to a login holds the first job, and so waits for it.
    void announce() override {
        if (!login_id_) {
            context().send({{"jsonrpc", "2.0"}, {"method", "job"}, {"params", job()}});
            return;
        }
        json::array extensions{"algo", "keepalive"};
        if (round().is_from_node) extensions.emplace_back("nicehash");
        reply(*std::exchange(login_id_, std::nullopt), json::object{{"id", std::to_string(context().miner_number)},
                                                                    {"job", job()},
                                                                    {"extensions", std::move(extensions)},
                                                                    {"status", "OK"}});
    }

    Target target_for(u64 difficulty) const override { return Target::from_cryptonote_hex(wire_target(difficulty)); }

    void accept_share(const json::value& id, bool) override { reply(id, json::object{{"status", "OK"}}); }

private:
    BlobSlot slot() const { return BlobSlot(context().extranonce); }

    /// A made-up job gives each miner a Merkle root of its own, and so all 2^32 nonces.
    Work own_work(const Round& of) const {
        Work work = of.work();
        if (of.is_from_node) {
            pool::advance_time(work.input, slot().seconds_ahead);
            store(&work.input[*work.nonce_offset], u32{slot().top_byte} << 24);
        } else {
            store(&work.input[*work.nonce_offset + 4], context().miner_number);
        }
        return work;
    }

    json::object job() const {
        return {{"blob", to_hex(own_work(round()).input)},
                {"job_id", offer().id()},
                {"target", wire_target(offer().difficulty)},
                {"algo", round().work().algorithm->name},
                {"height", *round().work().height}};
    }

    std::optional<json::value> login_id_;
};

}  // namespace

std::unique_ptr<Service> make_cryptonote_service(Field request, bool is_http, const Service::Context& context) {
    if (is_http) return nullptr;
    return request["method"].text() == "login" ? std::make_unique<CryptonoteService>(context) : nullptr;
}

}  // namespace adit::server
