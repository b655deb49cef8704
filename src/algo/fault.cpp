#include "algo/fault.hpp"

namespace adit {

Fault find_fault(const Algorithm& algorithm, const Answer& answer, const Target& target, const Digest& digest) {
    if (answer.mix && *answer.mix != digest.mix) return Fault::wrong_mix;
    if (answer.hash && *answer.hash != digest.hash) return Fault::wrong_hash;
    return algorithm.meets(digest.hash, target) ? Fault::none : Fault::above_target;
}

bool claim_misses_target(const Attempt& attempt, const Answer& answer, const Target& target) {
    const Algorithm& algorithm = *attempt.work.algorithm;
    const auto misses = [&](const Hash256& hash) { return !algorithm.meets(hash, target); };
    if (answer.hash && misses(*answer.hash)) return true;
    return algorithm.has_mix() && answer.mix &&
           misses(algorithm.rules().hash_from_mix(attempt.work, attempt.nonce, *answer.mix));
}

}  // namespace adit
