#include "miner/records.hpp"

#include <charconv>

#include <fmt/core.h>

#include "os/process.hpp"

namespace adit::miner {
namespace {

/// The same for every command, so that `adit devices` shows the numbers that mining uses.
std::filesystem::path records_folder(const Settings& settings) {
    std::filesystem::path folder = os::cache_directory();
    if (folder.empty()) folder = settings.cache_directory.value_or("");
    return folder.empty() ? folder : folder / "cards";
}

/// Machines may share a home, and a card that the user hides from a driver is not missing.
std::string roster_key() {
    std::string key = "roster\n" + os::machine_name();
    for (const char* variable :
         {"CUDA_VISIBLE_DEVICES", "NVIDIA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL",
          "ZE_AFFINITY_MASK", "RUSTICL_ENABLE", "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES"})
        if (const auto value = os::environment(variable)) key += fmt::format("\n{}={}", variable, *value);
    return key;
}

std::string reboot_key(const ProcessorInfo& card) {
    return fmt::format("reboot\n{}\n{}", os::machine_name(), card.pci_address.empty() ? card.name : card.pci_address);
}

}  // namespace

std::optional<Handover> Handover::received() {
    const std::optional<std::string> text = os::environment(variable);
    if (!text) return std::nullopt;
    Handover handover;
    const char* const end = text->data() + text->size();
    handover.roster = parse_roster({std::from_chars(text->data(), end, handover.restarts).ptr, end});
    return handover;
}

std::string Handover::text() const {
    return fmt::format("{}\n{}", restarts, text_of(roster));
}

Records::Records(const Settings& settings) : files_(records_folder(settings), 1_MiB) {}

Roster Records::roster() const {
    const Bytes text = files_.read(roster_key()).value_or(Bytes());
    return parse_roster(std::string(text.begin(), text.end()));
}

void Records::keep(const Roster& roster) const {
    if (roster != this->roster()) files_.write(roster_key(), bytes_of(text_of(roster)));
}

bool Records::has_had_reboot(const ProcessorInfo& card) const {
    return files_.read(reboot_key(card)) == Bytes{1};
}

void Records::set_had_reboot(const ProcessorInfo& card, bool has_had) const {
    if (has_had != has_had_reboot(card)) files_.write(reboot_key(card), Bytes{has_had});
}

}  // namespace adit::miner
