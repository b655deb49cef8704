#pragma once

#include "algo/family.hpp"

namespace adit::octopus {

const FamilyRules& rules();

}  // namespace adit::octopus
