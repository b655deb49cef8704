#pragma once

// Most jobs do not name their algorithm, and those of siblings look alike. This is what a job, or the refusal of its
// shares, tells of it.

#include "algo/work.hpp"
#include "pool/settings.hpp"

namespace adit::pool {

/// What a job says of its dataset.
struct Clues {
    std::optional<u64> height;
    std::optional<Hash256> seed;
};

using Algorithms = std::vector<const Algorithm*>;

/// Those that speak `protocol` and that the clues allow. The one whose chain is nearest to the height comes first.
Algorithms algorithms_fitting(Protocol protocol, const Clues& clues);

/// "try -a kawpow or -a meowpow"
std::string advise(const Algorithms& fitting);

struct Guess {
    const Algorithm& algorithm;
    std::string remark;  ///< For the log, unless it is what was assumed.
    bool is_certain = true;
};

/// For a pool whose algorithm nobody has named: the one that fits. Of several, the assumed one or else the one that
/// is widely mined. Throws InputError if that leaves none.
Guess guess_algorithm(Protocol protocol, const Clues& clues, const Algorithm* assumed);

/// The work of a job that may name its epoch twice, by height and by seed hash.
struct HeaderWork {
    Work work;
    std::string warning;  ///< Where the two disagree, or the epoch rests on an assumption.
};

/// Real pools send pairs that disagree, and are mined by the field that their miners read: the height where the
/// algorithm needs one, and otherwise the seed hash. Throws InputError for a job that is plainly a sibling's.
HeaderWork read_header_work(Protocol protocol, const Algorithm& algorithm, const Hash256& header, const Clues& clues);

/// What to try when a pool refuses every share of `work`.
std::string advice_on_refusals(Protocol protocol, const Work& work);

}  // namespace adit::pool
