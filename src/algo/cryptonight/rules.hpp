#pragma once

#include "algo/family.hpp"

namespace adit::cryptonight {

const FamilyRules& rules();

}  // namespace adit::cryptonight
