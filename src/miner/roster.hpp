#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace adit::miner {

/// What is remembered of a GPU, so that it keeps its place while no driver lists it.
struct KnownCard {
    std::string pci_address;  ///< Without one, it is known by its name.
    std::string name;
    bool has_cuda = false;  ///< Whether that back end has ever reached it.
    bool has_opencl = false;
    bool shares_host_memory = false;

    bool operator==(const KnownCard&) const = default;
};

/// A rig's GPUs, by number.
using Roster = std::vector<KnownCard>;

/// A line for each card.
std::string text_of(const Roster& roster);

/// Empty if the text is damaged.
Roster parse_roster(std::string_view text);

}  // namespace adit::miner
