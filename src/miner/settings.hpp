#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/values.hpp"
#include "gpu/discovery.hpp"
#include "miner/card_options.hpp"

namespace adit::miner {

using engine::Seconds;

/// What the devices are run for. Only mining recovers from their errors: the others are there to show them.
enum class Use { mining, demonstration, benchmark, hashing };

/// Which processors to use. The lists hold numbers or PCI addresses, and an empty one means all.
struct DeviceChoice {
    bool cuda = false;
    bool opencl = false;
    bool cpu = false;
    bool no_cpu = false;  ///< Not even where there is no GPU.
    bool no_nvidia = false;
    bool only_nvidia = false;
    bool no_amd = false;
    bool no_intel = false;
    std::vector<CardName> excluded;
    std::vector<CardName> numbers;
    std::vector<CardName> cuda_numbers;
    std::vector<CardName> opencl_numbers;

    bool names_a_backend() const { return cuda || opencl || cpu; }

    std::vector<CardName> named_cards() const {
        std::vector<CardName> names = numbers;
        for (const auto* list : {&cuda_numbers, &opencl_numbers}) names.insert(names.end(), list->begin(), list->end());
        return names;
    }
};

struct CpuLimits {
    std::optional<u32> threads;
    std::optional<u64> memory_limit_bytes;
};

/// The cards that a setting is for: all, unless a member narrows them.
struct GpuScope {
    std::optional<Backend> backend;
    std::optional<CardName> card;
};

/// Sets a member of CardOptions. The cards in scope take the values in turn, and the last value repeats.
struct GpuRule {
    GpuScope scope;
    std::function<void(CardOptions&, std::string_view)> set;
    std::vector<std::string> values;  ///< An empty one leaves its card alone.
};

/// All that the user has said about the devices, the length of the run and the log.
struct Settings {
    Use use = Use::mining;
    std::optional<Seconds> duration;
    std::optional<u64> shares;
    bool exit_on_error = false;
    bool measures_ceiling = false;
    bool prepares_ahead = true;
    bool forgets_missing_cards = false;

    Seconds driver_timeout = gpu::usual_driver_timeout;
    std::string reboot_program;

    DeviceChoice devices;
    CpuLimits cpu;
    std::vector<GpuRule> gpu_rules;  ///< Later ones win.
    std::optional<std::filesystem::path> cache_directory;
    bool portable_kernels = false;
    bool sets_clocks = false;  ///< Whether a rule asks for a power limit, a clock or a fan speed.

    bool verbose = false;
    bool colour = true;
    std::string log_file;
    Seconds status_interval{10};
    Seconds table_interval{30};
    u32 sensors = 2;  ///< In the table, 1 shows temperature and fan, 2 power too.
};

}  // namespace adit::miner
