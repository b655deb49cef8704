#pragma once

#include <algorithm>

#include "cpu/features.hpp"
#include "support/works.hpp"

namespace adit::test {

/// Feature sets that between them force every path that this processor can run, the portable one first.
inline std::vector<cpu::Features> feature_sets() {
    const cpu::Features all = cpu::Features::detect();
    std::vector<cpu::Features> sets{
        {}, {.aes = all.aes}, {.aes = all.aes, .avx2 = all.avx2, .generated_code = all.generated_code}, all};
    sets.erase(std::ranges::unique(sets).begin(), sets.end());
    return sets;
}

/// Any algorithm, cut down to hashes of about a millisecond.
class SmallAlgorithm {
public:
    explicit SmallAlgorithm(const Algorithm& full) : algorithm_(small_variant(full)) {}

    /// `job` tells inputs apart, and for CryptoNight also their lengths.
    Work work(u8 job = 1, u64 height = 0) const { return sample_work(algorithm_, height, job, 43 + 31 * job); }

private:
    Algorithm algorithm_;
};

}  // namespace adit::test
