#include "engine/hits.hpp"

#include "algo/fault.hpp"
#include "core/error.hpp"

namespace adit::engine {

HitVerdict judge_hit(const Job& job, const Hit& hit, const judge::CheckerPool::Result& recomputed) {
    using Kind = HitVerdict::Kind;
    if (!job.nonces.contains(hit.nonce))
        return {Kind::wrong, fmt::format("nonce {:016x} is outside the job's range", hit.nonce)};
    if (!recomputed.error.empty())
        return {Kind::unchecked, fmt::format("the CPU could not check nonce {:016x}: {}", hit.nonce, recomputed.error)};
    const Fault fault =
        find_fault(*job.work.algorithm, {hit.digest.mix, hit.digest.hash}, job.target, recomputed.digest);
    if (fault == Fault::none) return {Kind::share};
    if (fault == Fault::above_target) return {Kind::near_miss};
    return {Kind::wrong, fmt::format("the hash of nonce {:016x} is not the one that the CPU computes", hit.nonce)};
}

}  // namespace adit::engine
