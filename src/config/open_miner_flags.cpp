// The flags of ethminer and its forks, XMRig, xmr-stak and ccminer that have an effect.
#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "config/foreign_flags.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace adit::config {
namespace {

void user_and_password(Translation& line, std::string_view login) {
    const size_t colon = login.find(':');
    line.add("--user", login.substr(0, colon));
    if (colon != std::string_view::npos) line.add("--pass", login.substr(colon + 1));
}

void pool_or_exit(Translation& line, std::string_view url) {
    if (url.empty() && line.flag == "-P" && line.clues.has("-o --url")) {
        line.add("--verbose");  // T-Rex's and ccminer's dump of the protocol.
    } else if (url.empty()) {
        throw InputError("its value is missing");
    } else if (lower_case(url) != "exit") {
        if (line.has_exit_pool) throw InputError("no pool can follow -P exit");
        line.add("--pool", url);
    } else if (line.has("--pool") || line.has("--url")) {
        line.add("--give-up");
        line.has_exit_pool = true;
    } else {
        throw InputError("exit cannot come before the first pool");
    }
}

void keep_alive(Translation& line, std::string_view seconds) {
    line.add("--keepalive-interval", seconds.empty() ? "60" : seconds);
}

void retry_pause_or_report(Translation& line, std::string_view seconds) {
    line.add(seconds.empty() ? "--report-hashrate" : "--retry-pause", seconds);
}

void retries_or_worker(Translation& line, std::string_view value) {
    // ccminer's "for ever" is what adit does.
    if (value != "-1") line.add(is_number(value) ? "--retries" : "--worker", value);
}

void return_after_minutes(Translation& line, std::string_view minutes) {
    line.add("--return-interval", std::to_string(60 * parse_u32(minutes, 0, 99'999)));
}

void verbosity(Translation& line, std::string_view level) {
    if (level != "0") line.add("--verbose");
}

/// lolMiner names the algorithm here.
void benchmark(Translation& line, std::string_view value) {
    line.command = Command::bench;
    if (!value.empty()) line.add(is_number(value) ? "--height" : "--algo", value);
}

void dag_load_mode_or_list(Translation& line, std::string_view mode) {
    if (mode.empty())
        line.command = Command::devices;
    else
        line.ignore();
}

/// lolMiner also takes a maker's name.
void devices(Translation& line, std::string_view list) {
    const std::string maker = lower_case(list);
    if (maker == "nvidia")
        line.add("--only-nvidia");
    else if (maker == "amd" || maker == "intel")
        switch_for(maker == "amd" ? "--no-nvidia --no-intel" : "--no-nvidia --no-amd", "")(line, "");
    else if (maker != "all")
        line.add("--devices", list);
}

/// ccminer's BLOCKSxTHREADS, one for each card.
void launch_shapes(Translation& line, std::string_view shapes) {
    const std::string lower = lower_case(shapes);
    std::vector<std::string_view> blocks;
    std::vector<std::string_view> threads;
    for (const std::string_view shape : split(lower, ',')) {
        const auto factors = split(shape, 'x');
        if (factors.size() != 2 && shape != "auto")
            throw InputError("expected blocks and threads, as in 80x24, not {}", quote(shape));
        blocks.push_back(factors.front());
        threads.push_back(factors.back());
    }
    line.add("--blocks", fmt::format("{}", fmt::join(blocks, ",")));
    line.add("--block-threads", fmt::format("{}", fmt::join(threads, ",")));
}

void launch_shapes_or_log_file(Translation& line, std::string_view value) {
    const std::string first = lower_case(split(value, ',').front());
    if (first == "auto" ||
        (first.find_first_not_of("0123456789x") == std::string::npos && split(first, 'x').size() == 2))
        launch_shapes(line, value);
    else  // TeamRedMiner has a number of seconds here.
        line.add(is_number(value) ? "--table-interval" : "--log-file", value);
}

/// One for each card. Only ccminer's for CryptoNight, a logarithm of the hashes in a launch, has a use here.
void intensities(Translation& line, std::string_view list) {
    std::vector<double> values;
    for (const std::string_view item : split(list, ','))
        values.push_back(lower_case(item) == "auto" ? 0 : parse_real(item, 0, 65'535));
    const double highest = std::ranges::max(values);
    if (highest > 100 && line.flag == "-i")
        throw InputError("an intensity is at most 100; for xmr-stak's HTTP port use --http-port {}", highest);
    if (highest > 31 || line.clues.mines_with_dataset()) {
        line.ignore(intensity_advice);
        return;
    }
    std::vector<std::string> batches;
    for (const double intensity : values) {
        double whole = 0;
        const double fraction = std::modf(intensity, &whole);
        const double hashes = std::exp2(whole) + 256 * std::floor(fraction * std::exp2(whole - 8));
        batches.push_back(intensity < 8 ? "auto" : std::to_string(static_cast<u64>(hashes)));
    }
    line.add("--batch", fmt::format("{}", fmt::join(batches, ",")));
}

void old_pool(Translation& line, std::string_view address) {
    line.old_pools.emplace_back(address);
}

void old_pool_or_syslog(Translation& line, std::string_view address) {
    if (address.empty())
        line.ignore();
    else
        old_pool(line, address);
}

void old_dialect(Translation& line, std::string_view number) {
    line.old_scheme = std::array{"stratum+tcp", "stratum1+tcp", "stratum2+tcp"}.at(parse_u32(number, 0, 2));
}

}  // namespace

std::vector<ForeignFlag> open_miner_flags() {
    using enum Takes;
    return {
        // Pools
        {"-P --pool", optional_word, pool_or_exit},
        {"-O --userpass", value, user_and_password},
        {"--currency", value, same_as("--algo")},
        {"--rig-id --rigid", value, same_as("--worker")},
        {"-k --keepalive", optional_number, keep_alive},
        {"--use-nicehash", nothing, same_as("--nicehash")},
        {"-R", optional_number, retry_pause_or_report},
        {"--report-hr -RH", nothing, same_as("--report-hashrate")},
        {"--farm-recheck --getwork-recheck --daemon-poll-interval", value, same_as("--poll-ms")},
        {"--daemon-job-timeout", value, same_as("--template-ms")},
        {"-r", value, retries_or_worker},
        {"--farm-retries --retry-max", value, same_as("--retries")},
        {"--retry-delay", value, same_as("--retry-pause")},
        {"--work-timeout", value, same_as("--job-timeout")},
        {"--failover-timeout", value, return_after_minutes},
        {"--exit", nothing, same_as("--exit-on-error")},
        {"-F -FF -FS --farm --farm-failover --stratum --stratum-failover", value, old_pool},
        {"-S --syslog", optional_word, old_pool_or_syslog},
        {"-SP --stratum-protocol", value, old_dialect},

        // Devices
        {"-U", nothing, same_as("--cuda")},
        {"-G", nothing, same_as("--opencl")},
        {"-X --cuda-opencl", nothing, switch_for("--cuda --opencl", "")},
        {"-d --devices", numbers, devices},
        {"--cuda-devices --cu-devices --nvidiaGpus", numbers, same_as("--cuda-devices")},
        {"--opencl-devices --opencl-device --cl-devices --amdGpus", numbers, same_as("--opencl-devices")},
        {"--noCPU", nothing, same_as("--no-cpu")},
        {"--noNVIDIA", nothing, same_as("--no-nvidia")},
        {"--noAMD", nothing, same_as("--only-nvidia")},
        {"--list-devices -n --ndevs", nothing, command_for(Command::devices)},
        {"-L", anything, dag_load_mode_or_list},
        {"-M --benchmark -Z --simulation", optional_word, benchmark},

        // Tuning
        {"--cuda-grid-size --cu-grid-size", value, same_as("--blocks", Backend::cuda)},
        {"--cuda-block-size --cu-block-size --cu-block", value, same_as("--block-threads", Backend::cuda)},
        {"--cuda-streams --cu-streams", value, same_as("--queues", Backend::cuda)},
        {"--cuda-bfactor-hint", value, same_as("--bfactor", Backend::cuda)},
        {"--cuda-bsleep-hint", value, same_as("--bsleep", Backend::cuda)},
        {"--cl-global-work", value, same_as("--blocks", Backend::opencl)},
        {"--cl-local-work --cl-work", value, same_as("--block-threads", Backend::opencl)},
        {"--launch-config", value, launch_shapes},
        {"-l", value, launch_shapes_or_log_file},
        {"-i --intensity", words, intensities},
        {"--opencl-no-cache", nothing, same_as("--no-cache")},

        // The log and monitoring
        {"-v --verbose --verbosity", optional_number, verbosity},
        {"--nocolor --nocolour --no-colour", optional_switch, switch_for("--no-color", "")},
        {"--display-interval --print-time", value, same_as("--status-interval")},
        {"--health-print-time", value, same_as("--table-interval")},
        {"-H --help-ext", optional_word, same_as("--help")},
        {"--api-port", value, same_as("--api-bind")},
        {"--HWMON -HWMON", optional_number,
         [](Translation& line, std::string_view level) { line.add("--sensors", level.empty() ? "1" : level); }},
    };
}

}  // namespace adit::config
