#pragma once

#include "algo/work.hpp"

namespace adit::pool {

/// The work of a job that may name its epoch twice, by height and by seed hash.
struct HeaderWork {
    Work work;
    std::string warning;  ///< Where the two disagree, or the epoch rests on an assumption.
};

/// Real pools send pairs that disagree, and are mined by the field that their miners read: the height where the
/// algorithm needs one, and otherwise the seed hash. Throws InputError for a job that is plainly a sibling's.
HeaderWork read_header_work(const Algorithm& algorithm, const Hash256& header, std::optional<u64> height,
                            const std::optional<Hash256>& seed);

/// What to try when a pool refuses every share of `work`.
std::string advice_on_refusals(const Work& work);

}  // namespace adit::pool
