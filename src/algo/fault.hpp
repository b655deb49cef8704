#pragma once

#include <optional>

#include "algo/digest.hpp"
#include "algo/work.hpp"
#include "core/target.hpp"

// The one rule by which the engine, the local pool, `adit verify` and the library judge a share.
namespace adit {

/// What a miner or a device says that a nonce hashes to. Some dialects send only one half, or neither.
struct Answer {
    std::optional<Hash256> mix;
    std::optional<Hash256> hash;
};

enum class Fault { none, wrong_mix, wrong_hash, above_target };

/// The first thing that is wrong with a share whose true digest is `digest`.
Fault find_fault(const Algorithm& algorithm, const Answer& answer, const Target& target, const Digest& digest);

/// Whether a share misses its target even if its answer is true. It takes a microsecond and no light cache. Passing
/// proves nothing, since a mix can be made up.
bool claim_misses_target(const Attempt& attempt, const Answer& answer, const Target& target);

/// Empty for Fault::none.
constexpr std::string_view reason_for(Fault fault) {
    return std::array{"", "the mix hash is wrong", "the hash is wrong", "the hash is above the target"}.at(
        static_cast<size_t>(fault));
}

}  // namespace adit
