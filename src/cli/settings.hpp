#pragma once

#include <optional>
#include <string>
#include <vector>

#include "algo/names.hpp"
#include "engine/policy.hpp"
#include "gpu/options.hpp"
#include "pool/settings.hpp"
#include "search/processor.hpp"

namespace adit::cli {

using engine::Seconds;

enum class Command { mine, demo, pool, bench, hash, verify, devices, algorithms, selftest };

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

struct Monitoring {
    std::optional<net::Address> api;  ///< ethminer's JSON-RPC.
    bool api_is_read_only = false;
    std::string api_password;
    std::string http_host = "127.0.0.1";  ///< XMRig's HTTP API.
    std::optional<u16> http_port;
    std::string http_token;
    bool http_is_restricted = true;
    std::string worker_id;
    u32 sensors = 2;  ///< In the status line, 1 shows temperature and fan, 2 power too.
    std::optional<u32> pause_above_celsius;
    std::optional<u32> resume_below_celsius;
};

/// Nothing if --tstop is 0. Throws InputError if a card would resume at the temperature at which it pauses.
std::optional<engine::HeatLimits> heat_limits(const Monitoring& monitoring);

/// All that the command line and the configuration file say.
struct Settings {
    Command command = Command::mine;
    bool names_command = false;
    bool wants_help = false;
    bool wants_version = false;
    std::vector<std::string> notes;  ///< On what was accepted but has no effect, for the log.

    std::optional<AlgorithmChoice> algorithm;
    u64 height = 0;
    std::optional<Seconds> duration;
    std::optional<u64> shares;
    std::optional<u64> difficulty;
    std::optional<Seconds> job_interval;
    u32 jobs_per_height = 0;
    Seconds warm_up{0.5};
    std::optional<net::Address> listen;
    std::optional<std::string> input_file;
    bool json = false;
    bool full_size = false;

    pool::ClientSettings client{.agent = "adit/" ADIT_VERSION};
    bool dry_run = false;
    bool exit_on_error = false;

    DeviceChoice devices;
    CpuLimits cpu;
    std::vector<GpuRule> gpu_rules;  ///< Later ones win.
    std::optional<std::filesystem::path> cache_directory;
    bool portable_kernels = false;

    bool verbose = false;
    bool colour = true;
    std::string log_file;
    Seconds status_interval{10};
    Monitoring monitoring;
};

/// For commands that make up their own jobs: the algorithm of -a, or Ethash. Throws InputError for a name that only a
/// pool's job could settle.
const Algorithm& fixed_algorithm(const Settings& settings);

}  // namespace adit::cli
