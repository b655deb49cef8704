#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/policy.hpp"
#include "gpu/options.hpp"
#include "search/processor.hpp"

namespace adit::miner {

using engine::Seconds;

/// What the devices are run for. Only mining recovers from their errors: the others are there to show them.
enum class Use { mining, demonstration, benchmark, hashing };

/// Which processors to use. An empty list of numbers means all.
struct DeviceChoice {
    bool cuda = false;
    bool opencl = false;
    bool cpu = false;
    bool no_cpu = false;  ///< Not even where there is no GPU.
    bool no_nvidia = false;
    bool only_nvidia = false;
    std::vector<size_t> numbers;
    std::vector<size_t> cuda_numbers;
    std::vector<size_t> opencl_numbers;

    bool names_a_backend() const { return cuda || opencl || cpu; }
};

struct CpuLimits {
    std::optional<u32> threads;
    std::optional<u64> memory_limit_bytes;
};

/// The cards that a setting is for: all, unless a member narrows them.
struct GpuScope {
    std::optional<Backend> backend;
    std::optional<size_t> number;
};

/// Sets a member of gpu::Options. The cards in scope take the values in turn, and the last value repeats.
struct GpuRule {
    GpuScope scope;
    void (*set)(gpu::Options&, std::string_view);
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

    DeviceChoice devices;
    CpuLimits cpu;
    std::vector<GpuRule> gpu_rules;  ///< Later ones win.
    std::optional<std::filesystem::path> cache_directory;
    bool portable_kernels = false;
    std::optional<engine::HeatLimits> heat = engine::HeatLimits();

    bool verbose = false;
    bool colour = true;
    std::string log_file;
    Seconds status_interval{10};
    u32 sensors = 2;  ///< In the status line, 1 shows temperature and fan, 2 power too.
};

}  // namespace adit::miner
