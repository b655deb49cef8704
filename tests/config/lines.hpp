#pragma once

#include <gmock/gmock.h>

#include "config/command_line.hpp"
#include "core/error.hpp"
#include "core/values.hpp"
#include "miner/cards.hpp"

namespace adit::config {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A command line whose words are separated by single blanks.
inline Settings parsed(std::string_view line) {
    return parse_command_line(line.empty() ? std::vector<std::string_view>() : split(line, ' '));
}

/// The same after a pool, an algorithm and a user.
inline Settings mining_with(const std::string& flags) {
    return parsed("-a cn/0 -o pool:1 -u W " + flags);
}

template <class Action>
std::string input_error_of(const Action& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

inline std::string refusal_of(std::string_view line) {
    return input_error_of([&] { parsed(line); });
}

inline gpu::Adapter fake_adapter(Backend backend, std::string name, std::string pci_address, bool is_gpu = true) {
    return {
        .info = {.name = std::move(name), .backend = backend, .is_gpu = is_gpu, .pci_address = std::move(pci_address)}};
}

/// Cards 0 and 2 are NVIDIA's, which CUDA lists the other way round; 1 is AMD's; 3 is a CPU.
inline miner::Catalogue mixed_rig(bool has_nvrtc = true) {
    gpu::Survey cuda{.problem = "no NVRTC"};
    if (has_nvrtc)
        cuda = {.adapters = {fake_adapter(Backend::cuda, "NVIDIA B", "0000:0a:00.0"),
                             fake_adapter(Backend::cuda, "NVIDIA A", "0000:01:00.0")}};
    return miner::make_catalogue(cuda, {.adapters = {fake_adapter(Backend::opencl, "PoCL", "", false),
                                                     fake_adapter(Backend::opencl, "NVIDIA A", "0000:01:00.0"),
                                                     fake_adapter(Backend::opencl, "NVIDIA B", "0000:0a:00.0"),
                                                     fake_adapter(Backend::opencl, "gfx1100", "0000:03:00.0"),
                                                     fake_adapter(Backend::opencl, "Radeon", "0000:03:00.0")}});
}

/// The options of each card that the settings choose on that rig.
inline std::vector<miner::CardOptions> tuning_of(const Settings& settings) {
    std::vector<miner::CardOptions> tuning;
    for (const miner::ChosenCard& card : miner::select_devices(mixed_rig(), settings).cards)
        tuning.push_back(card.options);
    return tuning;
}

/// As in "0 cuda, 1 opencl, cpu".
inline std::string chosen_by(const Settings& settings, const miner::Catalogue& catalogue = mixed_rig()) {
    const miner::Selection selection = miner::select_devices(catalogue, settings);
    std::string text;
    for (const miner::ChosenCard& card : selection.cards)
        text += fmt::format(", {} {}", card.number, name_of(card.adapter.info.backend));
    return (text + (selection.cpu ? ", cpu" : "")).substr(2);
}

}  // namespace adit::config
