#pragma once

#include "algo/family.hpp"

namespace adit::fishhash {

const FamilyRules& rules();

}  // namespace adit::fishhash
