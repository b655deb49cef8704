#pragma once

#include "miner/context.hpp"

namespace adit::miner {

/// Runs the program of --reboot-program, if there is one, and waits some seconds for it. It does not if that has been
/// tried for all these cards, so that a dead one cannot keep a rig rebooting.
void ask_for_reboot(Context& context, std::span<const ProcessorInfo> cards, const std::string& reason);

/// Tells that a card has mined for long enough to deserve another reboot.
void card_has_recovered(Context& context, const engine::DeviceStatus& card);

}  // namespace adit::miner
