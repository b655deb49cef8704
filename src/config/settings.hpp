#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "algo/names.hpp"
#include "miner/settings.hpp"
#include "pool/settings.hpp"

namespace adit::config {

using engine::Seconds;
using miner::GpuRule;
using miner::GpuScope;

enum class Command { mine, demo, pool, bench, hash, verify, devices, algorithms, selftest };

struct Monitoring {
    std::optional<net::Address> api;  ///< ethminer's JSON-RPC.
    bool api_is_read_only = false;
    std::string api_password;
    std::string http_host = "127.0.0.1";  ///< XMRig's HTTP API.
    std::optional<u16> http_port;
    std::string http_token;
    bool http_is_restricted = true;
    std::string worker_id;
};

/// What settings were read from, so that they can be read again.
struct Origin {
    std::vector<std::string> words;
    std::filesystem::path default_config;
    std::map<std::filesystem::path, std::string> files;  ///< With their text.
};

/// All that the command line and the configuration file say.
struct Settings : miner::Settings {
    Origin origin;
    Command command = Command::mine;
    bool names_command = false;
    bool wants_help = false;
    bool wants_version = false;
    std::vector<std::string> notes;  ///< On what was accepted but has no effect, for the log.

    std::optional<AlgorithmChoice> algorithm;
    u64 height = 0;
    std::optional<u64> difficulty;
    std::optional<Seconds> job_interval;
    u32 jobs_per_height = 0;
    Seconds warm_up{0.5};
    std::optional<net::Address> listen;
    std::optional<Seconds> share_interval;
    std::string rig_password;
    std::string rig_certificate_file;
    std::string rig_key_file;
    std::optional<std::string> input_file;
    bool json = false;
    bool full_size = false;
    bool report = false;

    pool::ClientSettings client{.agent = "adit/" ADIT_VERSION};
    bool dry_run = false;
    bool names_table_interval = false;
    Monitoring monitoring;
};

/// Sets what the miner is to do from the command and the options. Throws InputError if they contradict each other.
void settle_miner(Settings& settings);

/// For commands that make up their own jobs: the algorithm of -a, or Ethash. Throws InputError for a name that only a
/// pool's job could settle.
const Algorithm& fixed_algorithm(const Settings& settings);

}  // namespace adit::config
