#pragma once

#include "algo/family.hpp"

namespace adit::progpow {

const FamilyRules& rules();

}  // namespace adit::progpow
