#pragma once

#include <functional>
#include <map>
#include <optional>

namespace adit::sensors {

/// What can be set on a card, in the order of setting. An offset would shift the reading by which a lock is checked.
enum class Setting { fan, power_limit, core_clock, memory_clock, core_offset, memory_offset };

/// In watts, megahertz or percent.
struct Wish {
    double value = 0;
    bool is_percent_of_usual = false;

    bool operator==(const Wish&) const = default;
};

using Wishes = std::map<Setting, Wish>;

/// One setting of one card, as its driver offers it. The functions throw Error.
struct Knob {
    double least = 0;
    double most = 0;
    std::function<double()> usual;  ///< What the card has from its maker. Only a power limit has it.
    std::function<double()> read;
    std::function<void(double)> write;
    std::function<void()> restore;  ///< To how it was when the knob was opened.
};

}  // namespace adit::sensors
