#include "pool/dialects/job_epoch.hpp"

#include "core/error.hpp"

namespace adit::pool {
namespace {

HeaderWork settle_epoch(const Algorithm& algorithm, const Hash256& header, std::optional<u64> height,
                        const std::optional<Hash256>& seed) {
    if (!height || !seed || algorithm.has_seed_at(*height, *seed))
        return {Work::from_header(algorithm, header, height, seed)};

    const Algorithm* other = algorithm_fitting(*height, *seed);
    // At an epoch's first block a pool's two fields may be one block apart.
    const bool is_at_change = *height > 0 && algorithm.has_seed_at(*height - 1, *seed);
    if (other && !other->needs_height() && !algorithm.needs_height() && !is_at_change)
        throw InputError("its height and seed hash do not fit {}, but would fit {}; try -a {}", algorithm.name,
                         other->name, other->name);
    const bool seed_rules = !algorithm.needs_height() && algorithm.table_with_seed(*seed);
    return {seed_rules ? Work::from_header(algorithm, header, std::nullopt, seed)
                       : Work::from_header(algorithm, header, height),
            fmt::format("the seed hash of a job is not that of its height, {}, so the {} rules{}", *height,
                        seed_rules ? "seed hash" : "height",
                        other && !is_at_change ? fmt::format("; they would fit {}", other->name) : "")};
}

}  // namespace

HeaderWork read_header_work(const Algorithm& algorithm, const Hash256& header, std::optional<u64> height,
                            const std::optional<Hash256>& seed) {
    HeaderWork read = settle_epoch(algorithm, header, height, seed);
    if (read.warning.empty()) read.warning = algorithm.rules().doubtful_assumption(read.work);
    return read;
}

std::string advice_on_refusals(const Work& work) {
    std::string usual = fmt::format("check that the pool's port is for {}", work.algorithm->name);
    if (!work.algorithm->has_table() || work.algorithm->needs_height()) return usual;
    if (std::string assumption = work.algorithm->rules().doubtful_assumption(work); !assumption.empty())
        return assumption;
    // Jobs of these look alike. A sibling is only worth trying if it makes another dataset of the seed hash.
    for (const Algorithm& other : algorithms()) {
        if (other.family() != work.algorithm->family()) continue;
        const auto table = other.table_with_seed(work.seed_hash());
        if (table && table != work.table) return fmt::format("the pool may want {0}: try -a {0}", other.name);
    }
    return usual;
}

}  // namespace adit::pool
