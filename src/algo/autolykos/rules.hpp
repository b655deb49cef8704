#pragma once

#include "algo/family.hpp"

namespace adit::autolykos {

const FamilyRules& rules();

}  // namespace adit::autolykos
