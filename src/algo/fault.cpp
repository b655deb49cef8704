#include "algo/fault.hpp"

#include "algo/ethash/hashimoto.hpp"
#include "algo/kawpow/reference.hpp"

namespace adit {
namespace {

Hash256 hash_from_mix(const Attempt& attempt, const Hash256& mix) {
    const auto& [work, nonce] = attempt;
    if (work.algorithm->family() == Family::ethash) {
        const auto start = std::bit_cast<ethash::Item>(keccak::hash512(ethash::opening_message(work.header(), nonce)));
        return keccak::hash256(ethash::closing_message(start, mix));
    }
    const kawpow::Parameters& parameters = work.algorithm->kawpow();
    keccak::State800 state = kawpow::opening_state(parameters, work.header(), nonce);
    keccak::permute(state);
    state = kawpow::closing_state(parameters, load<kawpow::Start>(bytes_of(state).data()), mix);
    keccak::permute(state);
    return load<Hash256>(bytes_of(state).data());
}

}  // namespace

Fault find_fault(const Algorithm& algorithm, const Answer& answer, const Target& target, const Digest& digest) {
    if (answer.mix && *answer.mix != digest.mix) return Fault::wrong_mix;
    if (answer.hash && *answer.hash != digest.hash) return Fault::wrong_hash;
    return target.is_met_by(digest.hash, algorithm.hash_order()) ? Fault::none : Fault::above_target;
}

bool claim_misses_target(const Attempt& attempt, const Answer& answer, const Target& target) {
    const Algorithm& algorithm = *attempt.work.algorithm;
    const auto misses = [&](const Hash256& hash) { return !target.is_met_by(hash, algorithm.hash_order()); };
    if (answer.hash && misses(*answer.hash)) return true;
    return algorithm.has_dataset() && answer.mix && misses(hash_from_mix(attempt, *answer.mix));
}

}  // namespace adit
