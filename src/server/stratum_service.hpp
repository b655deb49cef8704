#pragma once

#include "core/error.hpp"
#include "server/service.hpp"

namespace adit::server {

/// What the dialects share whose miners all get the same input, and a nonce of 64 bits.
class DatasetService : public Service {
public:
    using Service::Service;

protected:
    std::string header_hex() const { return to_hex(round().work().input); }
    const std::string& seed_hex() const { return round().seed_hex; }
    std::string target_hex() const { return to_hex(target_for(offer().difficulty).boundary()); }
    std::string extranonce_hex() const { return fmt::format("{:04x}", context().extranonce); }
    u64 height() const { return *round().work().height; }

    Claim claim_for(u64 round_number, u64 nonce) const;
    /// For the dialects that send the whole nonce, the header hash and the mix.
    Claim claim_with_proof(u64 round_number, Field nonce, Field header, Field mix) const;
    /// For those that send what follows the extranonce.
    Claim claim_with_tail(Field job_id, Field tail) const;
    /// For those that send the extranonce and what follows it.
    Claim claim_with_extranonce(u64 round_number, Field nonce) const;

    static u64 number_of(Field job_id) { return Offer::round_number_in(job_id.text("the job's id")); }
    static u64 read_digits(Field nonce, size_t count);
    static void require_header(const Claim& claim, Field header);
    void require_extranonce(const Claim& claim) const;
};

/// The dialects that subscribe, authorise and then get mining.notify.
class StratumService : public DatasetService {
public:
    using DatasetService::DatasetService;

    std::string_view submit_method() const override { return "mining.submit"; }
    bool serve(std::string_view method, Field request) override;

protected:
    virtual json::value subscription() const = 0;
    virtual json::value authorisation() const { return true; }

    void notify(std::string_view method, const json::array& params) {
        context().send({{"id", nullptr}, {"method", method}, {"params", params}});
    }
};

/// A service of this kind if the request is a subscription over a stratum, or null.
template <class Kind>
std::unique_ptr<Service> make_for_subscription(Field request, bool is_http, const Service::Context& context) {
    return request["method"].text() == "mining.subscribe" && !is_http ? std::make_unique<Kind>(context) : nullptr;
}

}  // namespace adit::server
