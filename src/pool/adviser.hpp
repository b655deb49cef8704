#pragma once

#include <fmt/core.h>

#include "pool/client.hpp"

namespace adit::pool {

/// Ethash and Etchash jobs look alike, so the only sign of the wrong one is that every share is refused.
class AlgorithmAdviser {
public:
    std::optional<std::string> advice_after(const Verdict& verdict) {
        const Algorithm& algorithm = *verdict.share.job->work.algorithm;
        has_acceptance_ |= verdict.outcome == Outcome::accepted;
        if (has_acceptance_ || verdict.outcome != Outcome::rejected || verdict.stale) return std::nullopt;
        if (algorithm.family() != Family::ethash || ++refusals_ != refusals_before_advice) return std::nullopt;
        const bool is_ethash = algorithm.name == "ethash";
        return fmt::format("the first {} shares were all refused; the pool may want {}: try -a {}", refusals_,
                           is_ethash ? "Etchash" : "Ethash", is_ethash ? "etchash" : "ethash");
    }

private:
    static constexpr u64 refusals_before_advice = 3;

    u64 refusals_ = 0;
    bool has_acceptance_ = false;
};

}  // namespace adit::pool
