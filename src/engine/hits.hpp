#pragma once

#include "algo/job.hpp"
#include "judge/checker_pool.hpp"
#include "search/searcher.hpp"

namespace adit::engine {

/// With this many hits waiting for the CPU, searches wait too. More would only grow stale in the queue.
inline constexpr size_t usual_waiting_hits = 64;
/// A search that is ending may leave what it has in flight, so that it loses nothing and still ends at once.
inline constexpr size_t most_waiting_hits = 16'384;

/// What the CPU makes of a device's hit.
struct HitVerdict {
    enum class Kind {
        share,
        near_miss,  ///< Computed right, but above the target in bits that a device does not compare.
        wrong,
        unchecked,
    };

    Kind kind;
    std::string reason;  ///< For the last two.
};

HitVerdict judge_hit(const Job& job, const Hit& hit, const judge::CheckerPool::Result& recomputed);

}  // namespace adit::engine
