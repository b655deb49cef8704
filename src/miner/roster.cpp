#include "miner/roster.hpp"

#include <fmt/core.h>

#include "core/values.hpp"

namespace adit::miner {

std::string text_of(const Roster& roster) {
    std::string text;
    for (const KnownCard& card : roster)
        text += fmt::format("{}\t{}\t{:d}\t{:d}\t{:d}\n", card.pci_address, to_hex(bytes_of(card.name)), card.has_cuda,
                            card.has_opencl, card.shares_host_memory);
    return text;
}

Roster parse_roster(std::string_view text) try {
    Roster roster;
    for (const std::string_view line : split(text, '\n')) {
        if (line.empty()) continue;
        const std::vector<std::string_view> fields = split(line, '\t');
        const Bytes name = parse_hex(fields.at(1), "a name");
        roster.push_back({.pci_address = std::string(fields.at(0)),
                          .name = std::string(name.begin(), name.end()),
                          .has_cuda = fields.at(2) == "1",
                          .has_opencl = fields.at(3) == "1",
                          .shares_host_memory = fields.at(4) == "1"});
    }
    return roster;
} catch (const std::exception&) {
    return {};
}

}  // namespace adit::miner
