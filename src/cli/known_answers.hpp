#pragma once

#include "algo/digest.hpp"
#include "algo/work.hpp"

namespace adit::cli {

struct KnownAnswer {
    Attempt attempt;
    Digest digest;
};

/// One hash at the algorithm's real size.
KnownAnswer known_answer(const Algorithm& algorithm);

}  // namespace adit::cli
