#include "server/stratum_service.hpp"

namespace adit::server {

Claim DatasetService::claim_for(u64 round_number, u64 nonce) const {
    Claim claim{.job_id = fmt::format("{:04x}", round_number), .round = context().rounds.find(round_number)};
    if (!claim.round) return claim;
    claim.attempt = {claim.round->work(), nonce};
    claim.key = nonce;
    return claim;
}

Claim DatasetService::claim_with_proof(u64 round_number, Field nonce, Field header, Field mix) const {
    Claim claim = claim_for(round_number, read_digits(nonce, 16));
    require_header(claim, header);
    claim.answer.mix = mix.hash("the mix hash");
    return claim;
}

Claim DatasetService::claim_with_tail(Field job_id, Field tail) const {
    return claim_for(number_of(job_id), u64{context().extranonce} << 48 | read_digits(tail, 12));
}

Claim DatasetService::claim_with_extranonce(u64 round_number, Field nonce) const {
    Claim claim = claim_for(round_number, read_digits(nonce, 16));
    require_extranonce(claim);
    return claim;
}

u64 DatasetService::read_digits(Field nonce, size_t count) {
    const std::string_view digits = hex_digits(nonce.text("the nonce"), "the nonce");
    if (digits.size() != count) throw InputError("the nonce must have {} hex digits, not {}", count, digits.size());
    return parse_hex_number(digits, "the nonce");
}

void DatasetService::require_header(const Claim& claim, Field header) {
    if (claim.round && header.hash("the header hash") != claim.round->work().header())
        throw InputError("the header hash is not that of the job");
}

void DatasetService::require_extranonce(const Claim& claim) const {
    if (claim.round && claim.attempt.nonce >> 48 != context().extranonce)
        throw InputError("the nonce does not begin with the extranonce {}", extranonce_hex());
}

bool StratumService::serve(std::string_view method, Field request) {
    const json::value& id = request["id"].value();
    if (method == "mining.subscribe") {
        reply(id, subscription());
    } else if (method == "mining.authorize") {
        context().on_login(
            {request["params"][0].text("the login"), request["params"][1].text(), request["worker"].text()});
        reply(id, authorisation());
    } else if (method == "mining.extranonce.subscribe" || method == "eth_submitHashrate") {
        reply(id, true);
    } else {
        return false;
    }
    return true;
}

}  // namespace adit::server
