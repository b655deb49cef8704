#pragma once

#include <cfenv>

namespace adit::cryptonight {

/// Makes the thread round to nearest while it lives. cn/ccx and cn/gpu are defined in that mode, and a program that
/// calls us may have left another.
class NearestRounding {
public:
    NearestRounding() { std::fesetround(FE_TONEAREST); }
    NearestRounding(const NearestRounding&) = delete;
    NearestRounding& operator=(const NearestRounding&) = delete;
    ~NearestRounding() { std::fesetround(callers_mode_); }

private:
    int callers_mode_ = std::fegetround();
};

}  // namespace adit::cryptonight
