#pragma once

#include "sensors/knob.hpp"
#include "sensors/nvml.hpp"

namespace adit::sensors {

/// Changes nothing. Throws Error if the card or its driver lacks the setting.
Knob open_nvml_knob(const NvmlCard& card, Setting setting);

}  // namespace adit::sensors
