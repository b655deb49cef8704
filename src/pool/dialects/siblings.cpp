#include "pool/dialects/siblings.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/error.hpp"

namespace adit::pool {
namespace {

bool fits(const Algorithm& algorithm, const Clues& clues) {
    if (!clues.seed) return clues.height || !algorithm.needs_height();
    if (clues.height) return algorithm.has_seed_at(*clues.height, *clues.seed);
    return !algorithm.needs_height() && algorithm.table_with_seed(*clues.seed);
}

/// Whether two that fit would give the same hashes, as Ethash and Etchash do in their early epochs.
bool hash_alike(const Algorithm& one, const Algorithm& other, const Clues& clues) {
    if (&one == &other) return true;
    if (one.family() != other.family() || one.needs_height() || !clues.seed) return false;
    return one.table_with_seed(*clues.seed) == other.table_with_seed(*clues.seed);
}

std::string joined_names(const Algorithms& some, std::string_view separator) {
    std::vector<std::string_view> names;
    for (const Algorithm* algorithm : some) names.push_back(algorithm->name);
    return fmt::format("{}", fmt::join(names, separator));
}

HeaderWork settle_epoch(Protocol protocol, const Algorithm& algorithm, const Hash256& header, const Clues& clues) {
    const auto& [height, seed] = clues;
    if (!height || !seed || algorithm.has_seed_at(*height, *seed))
        return {Work::from_header(algorithm, header, height, seed)};

    // At an epoch's first block a pool's two fields may be one block apart.
    const bool is_at_change = *height > 0 && algorithm.has_seed_at(*height - 1, *seed);
    if (const Algorithms siblings = algorithms_fitting(protocol, clues); !siblings.empty() && !is_at_change)
        throw InputError("its height and seed hash do not fit {}, but would fit {}; {}", algorithm.name,
                         joined_names(siblings, " or "), advise(siblings));
    const Algorithm* other = is_at_change ? nullptr : algorithm_fitting(*height, *seed);
    const bool seed_rules = !algorithm.needs_height() && algorithm.table_with_seed(*seed);
    return {
        seed_rules ? Work::from_header(algorithm, header, std::nullopt, seed)
                   : Work::from_header(algorithm, header, height),
        fmt::format("the seed hash of a job is not that of its height, {}, so the {} rules{}", *height,
                    seed_rules ? "seed hash" : "height", other ? fmt::format("; they would fit {}", other->name) : "")};
}

}  // namespace

Algorithms algorithms_fitting(Protocol protocol, const Clues& clues) {
    Algorithms fitting;
    for (const Algorithm& algorithm : algorithms())
        if (speaks(algorithm, protocol) && fits(algorithm, clues)) fitting.push_back(&algorithm);
    if (const auto height = clues.height)
        std::ranges::sort(fitting, {}, [&](const Algorithm* one) {
            return std::pair(std::max(one->todays_height, *height) - std::min(one->todays_height, *height), one);
        });
    return fitting;
}

std::string advise(const Algorithms& fitting) {
    return "try -a " + joined_names(fitting, " or -a ");
}

Guess guess_algorithm(Protocol protocol, const Clues& clues, const Algorithm* assumed) {
    Algorithms fitting = algorithms_fitting(protocol, clues);
    if (assumed && (fitting.empty() || std::ranges::count(fitting, assumed) != 0)) return {*assumed};
    if (fitting.empty()) throw InputError("no algorithm is named, and it fits none; give one with -a");

    // Many chains share the first row of a family, at any height.
    const Algorithm& chosen =
        *std::ranges::min(fitting, {}, [](const Algorithm* one) { return std::pair(!one->is_widely_mined, one); });
    std::erase_if(fitting, [&](const Algorithm* other) { return hash_alike(chosen, *other, clues); });
    if (fitting.empty()) return {chosen, fmt::format("no algorithm is named, and its jobs are of {}", chosen.name)};
    if (!chosen.is_widely_mined)
        throw InputError("it could be of {} or {}; give one with -a", chosen.name, joined_names(fitting, " or "));
    return {chosen,
            fmt::format("no algorithm is named, and its jobs are mined as {}; if the shares are refused, {}",
                        chosen.name, advise(fitting)),
            false};
}

HeaderWork read_header_work(Protocol protocol, const Algorithm& algorithm, const Hash256& header, const Clues& clues) {
    HeaderWork read = settle_epoch(protocol, algorithm, header, clues);
    if (read.warning.empty()) read.warning = algorithm.rules().doubtful_assumption(read.work);
    return read;
}

std::string advice_on_refusals(Protocol protocol, const Work& work) {
    const Algorithm& mined = *work.algorithm;
    std::string advice = mined.rules().doubtful_assumption(work);
    Algorithms siblings;
    if (mined.has_table() && mined.facts().has_seed_hash) {
        const Clues by_seed{.seed = work.seed_hash()};
        siblings = algorithms_fitting(protocol, {work.height, by_seed.seed});
        // Those that go by the seed hash are worth trying whatever height the job gave.
        for (const Algorithm* other : algorithms_fitting(protocol, by_seed))
            if (!mined.needs_height() && std::ranges::count(siblings, other) == 0) siblings.push_back(other);
        std::erase_if(siblings, [&](const Algorithm* other) { return hash_alike(mined, *other, by_seed); });
    }
    if (!siblings.empty())
        advice += fmt::format("{}the pool may want {}: {}", advice.empty() ? "" : "; or ",
                              joined_names(siblings, " or "), advise(siblings));
    return advice.empty() ? fmt::format("check that the pool's port is for {}", mined.name) : advice;
}

}  // namespace adit::pool
