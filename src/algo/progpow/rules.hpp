#pragma once

#include "algo/family.hpp"

namespace adit::progpow {

const FamilyRules& rules();

std::vector<Algorithm> rows();

}  // namespace adit::progpow
