#include "pool/dialects/job_epoch.hpp"

#include "core/error.hpp"

namespace adit::pool {
namespace {

/// Nothing in a job says at which height its chain doubled its epochs, so a job from before our chain did is suspect.
std::string doubling_assumption(const Work& work) {
    const ethash::Parameters& chain = work.algorithm->dataset();
    const u64 first_height = u64{work.epoch.seed_rounds} * chain.epoch_length;
    if (chain.doubling_height == ethash::Parameters().doubling_height || first_height >= chain.doubling_height ||
        first_height == 0)
        return {};
    return fmt::format(
        "{} assumes Ethereum Classic, whose epochs doubled at height {}, and this job is from before that; a chain "
        "that doubled them earlier, as Mordor did, cannot be mined",
        work.algorithm->name, chain.doubling_height);
}

HeaderWork settle_epoch(const Algorithm& algorithm, const Hash256& header, std::optional<u64> height,
                        const std::optional<Hash256>& seed) {
    if (!height || !seed || ethash::is_seed_at(algorithm.dataset(), *height, *seed))
        return {Work::from_header(algorithm, header, height, seed)};

    const Algorithm* other = algorithm_fitting(*height, *seed);
    // At an epoch's first block a pool's two fields may be one block apart.
    const bool is_at_change = *height % algorithm.dataset().epoch_length == 0;
    if (other && !other->needs_height() && !algorithm.needs_height() && !is_at_change)
        throw InputError("its height and seed hash do not fit {}, but would fit {}; try -a {}", algorithm.name,
                         other->name, other->name);
    const bool seed_rules = !algorithm.needs_height() && ethash::epoch_with_seed(algorithm.dataset(), *seed);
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
    if (read.warning.empty()) read.warning = doubling_assumption(read.work);
    return read;
}

std::string advice_on_refusals(const Work& work) {
    std::string usual = fmt::format("check that the pool's port is for {}", work.algorithm->name);
    if (!work.algorithm->has_dataset() || work.algorithm->needs_height()) return usual;
    if (std::string assumption = doubling_assumption(work); !assumption.empty()) return assumption;
    // Jobs of these look alike. A sibling is only worth trying if it makes another dataset of the seed hash.
    for (const Algorithm& other : algorithms()) {
        if (other.family() != work.algorithm->family()) continue;
        const auto epoch = ethash::epoch_with_seed(other.dataset(), ethash::seed_hash(work.epoch));
        if (epoch && epoch != work.epoch) return fmt::format("the pool may want {0}: try -a {0}", other.name);
    }
    return usual;
}

}  // namespace adit::pool
