#include "config/foreign_flags.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/login.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace adit::config {
namespace {

using Translate = decltype(ForeignFlag::translate);

Translate same_as(std::string_view name, std::optional<Backend> backend = std::nullopt) {
    return [=](Translation& line, std::string_view value) { line.add(name, value, {.backend = backend}); };
}

Translate ignored(std::string_view reason) {
    return [=](Translation& line, std::string_view) {
        line.notes.push_back(fmt::format("{} is ignored: {}", printable(line.flag), reason));
    };
}

Translate refused(std::string_view advice) {
    return [=](Translation&, std::string_view) { throw InputError("{}", advice); };
}

void both_gpu_backends(Translation& line, std::string_view) {
    line.add("--cuda");
    line.add("--opencl");
}

void user_and_password(Translation& line, std::string_view login) {
    const size_t colon = login.find(':');
    line.add("--user", login.substr(0, colon));
    if (colon != std::string_view::npos) line.add("--pass", login.substr(colon + 1));
}

void pool_or_exit(Translation& line, std::string_view url) {
    const auto has = [&](std::string_view name) {
        return std::ranges::count(line.arguments, find_option(name), &Argument::option) > 0;
    };
    if (lower_case(url) != "exit") {
        if (line.has_exit_pool) throw InputError("no pool can follow -P exit");
        line.add("--pool", url);
    } else if (has("--pool") || has("--url")) {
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

void retries(Translation& line, std::string_view count) {
    if (count == "-1") return;  // ccminer's "for ever", which is what adit does.
    if (count.find_first_not_of("0123456789") != std::string_view::npos)
        throw InputError("this is the number of retries here; name the rig with --rig-id");
    line.add("--retries", count);
}

void return_after_minutes(Translation& line, std::string_view minutes) {
    line.add("--return-interval", std::to_string(60 * parse_u32(minutes, 0, 99'999)));
}

void verbosity(Translation& line, std::string_view level) {
    if (level != "0") line.add("--verbose");
}

void benchmark(Translation& line, std::string_view block) {
    line.command = Command::bench;
    if (!block.empty()) line.add("--height", block);
}

void list_devices(Translation& line, std::string_view) {
    line.command = Command::devices;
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
    else
        line.add("--log-file", value);
}

/// ccminer's logarithm of the hashes in a launch, one for each card.
void intensities(Translation& line, std::string_view list) {
    std::vector<std::string> batches;
    for (const std::string_view item : split(list, ',')) {
        const double intensity = parse_real(item, 0, 65'535);
        if (intensity > 31)
            throw InputError("an intensity is at most 31; for an HTTP port use --http-port {}", intensity);
        double whole = 0;
        const double fraction = std::modf(intensity, &whole);
        const double hashes = std::exp2(whole) + 256 * std::floor(fraction * std::exp2(whole - 8));
        batches.push_back(intensity < 8 ? "auto" : std::to_string(static_cast<u64>(hashes)));
    }
    line.add("--batch", fmt::format("{}", fmt::join(batches, ",")));
}

void host_wait(Translation& line, std::string_view mode) {
    if (mode != "sync") ignored("the host always sleeps while a card works")(line, mode);
}

void old_pool(Translation& line, std::string_view address) {
    line.old_pools.emplace_back(address);
}

void old_pool_or_syslog(Translation& line, std::string_view address) {
    if (address.empty())
        ignored("the log goes to standard output, which a service manager passes on")(line, address);
    else
        old_pool(line, address);
}

void old_dialect(Translation& line, std::string_view number) {
    line.old_scheme = std::array{"stratum+tcp", "stratum1+tcp", "stratum2+tcp"}.at(parse_u32(number, 0, 2));
}

std::vector<ForeignFlag> make_foreign_flags() {
    using enum Takes;
    return {
        // Pools
        {"-P --pool", value, pool_or_exit},
        {"-O --userpass", value, user_and_password},
        {"--currency", value, same_as("--algo")},
        {"--rig-id --rigid", value, same_as("--worker")},
        {"-k --keepalive", optional_number, keep_alive},
        {"--use-nicehash", nothing, same_as("--nicehash")},
        {"-R", optional_number, retry_pause_or_report},
        {"--report-hr -RH", nothing, same_as("--report-hashrate")},
        {"--farm-recheck --getwork-recheck --daemon-poll-interval", value, same_as("--poll-ms")},
        {"--daemon-job-timeout", value, same_as("--template-ms")},
        {"-r", value, retries},
        {"--farm-retries --retry-max", value, same_as("--retries")},
        {"--retry-delay", value, same_as("--retry-pause")},
        {"--work-timeout", value, same_as("--job-timeout")},
        {"--failover-timeout", value, return_after_minutes},
        {"--exit", nothing, same_as("--exit-on-error")},
        {"-F -FF -FS --farm --farm-failover --stratum --stratum-failover", value, old_pool},
        {"-S --syslog", optional_word, old_pool_or_syslog},
        {"-SP --stratum-protocol", value, old_dialect},
        {"-SE -SC", value, ignored("the -P URL says all about a pool")},

        // Devices
        {"-U", nothing, same_as("--cuda")},
        {"-G", nothing, same_as("--opencl")},
        {"-X --cuda-opencl", nothing, both_gpu_backends},
        {"-d --devices", numbers, same_as("--devices")},
        {"--cuda-devices --cu-devices --nvidiaGpus", numbers, same_as("--cuda-devices")},
        {"--opencl-devices --opencl-device --cl-devices --amdGpus", numbers, same_as("--opencl-devices")},
        {"--noCPU", nothing, same_as("--no-cpu")},
        {"--noNVIDIA", nothing, same_as("--no-nvidia")},
        {"--noAMD", nothing, same_as("--only-nvidia")},
        {"--list-devices -n --ndevs", nothing, list_devices},
        {"-M --benchmark -Z --simulation", optional_number, benchmark},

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
        {"-i --intensity", value, intensities},
        {"--cuda-schedule --cu-schedule", value, host_wait},

        // The log and monitoring
        {"-v --verbose --verbosity", optional_number, verbosity},
        {"--nocolor --nocolour --no-colour", nothing, same_as("--no-color")},
        {"--display-interval --print-time", value, same_as("--status-interval")},
        {"--stdout", nothing, [](Translation&, std::string_view) {}},
        {"--api-port", value, same_as("--api-bind")},
        {"--HWMON -HWMON", optional_number,
         [](Translation& line, std::string_view level) { line.add("--sensors", level.empty() ? "1" : level); }},

        // Accepted without effect
        {"--donate-level --donate-over-proxy", value, ignored("adit takes no fee")},
        {"--cuda-loader", value, ignored("adit needs no plug-in")},
        {"--randomx-*", optional_word, ignored("adit does not mine RandomX")},
        {"--noeval", nothing, ignored("every share is checked on the CPU")},
        {"--opencl-platform", value, ignored("cards have one number across all platforms; choose them with -d")},
        {"--dag-load-mode", value, ignored("each card builds its own dataset, all at once")},
        {"--cuda-parallel-hash --cu-parallel-hash", value, ignored("the kernels fix this themselves")},
        {"--cpu-priority --cpu-affinity", value, ignored("start adit under nice or taskset")},
        {"--cpu-max-threads-hint --max-cpu-usage", value, ignored("give the number of threads with -t")},
        {"--no-huge-pages", nothing, ignored("huge pages are used only where the system offers them")},

        // Refused
        {"-B --background", nothing, refused("adit does not hide itself; run it under systemd, tmux or nohup")},
        {"-L", optional_word, refused("miners differ on what it means; write --list-devices or --dag-load-mode")},
        {"-C", optional_word, refused("miners differ on what it means; write --cpu, or name the pool with -o")},
        {"--bench --stress", optional_word, refused("that is a RandomX benchmark; try `adit bench -a NAME`")},
    };
}

}  // namespace

void Translation::add(std::string_view name, std::string_view value, const GpuScope& scope) {
    arguments.push_back({.option = find_option(name), .value = std::string(value), .scope = scope, .spelling = flag});
}

std::span<const ForeignFlag> foreign_flags() {
    static const std::vector<ForeignFlag> flags = make_foreign_flags();
    return flags;
}

const ForeignFlag* find_foreign_flag(std::string_view name) {
    for (const ForeignFlag& flag : foreign_flags())
        for (const std::string_view own : split(flag.names, ' '))
            if (own.ends_with('*') ? name.starts_with(own.substr(0, own.size() - 1)) : name == own) return &flag;
    return nullptr;
}

void refuse_old_pools(const Translation& translation) {
    if (translation.old_pools.empty()) return;
    std::string login = "WALLET.WORKER";
    std::string password;
    for (const Argument& argument : translation.arguments) {
        if (argument.option->name == "--user") login = public_login(argument.value);
        if (argument.option->name == "--pass") password = ":PASSWORD";
    }
    std::string equal;
    for (const std::string& pool : translation.old_pools) {
        const size_t scheme_end = pool.find("://");
        const size_t host_start = pool.rfind('@') + 1;
        if (scheme_end == std::string::npos)
            equal += fmt::format(" -P {}://{}{}@{}", translation.old_scheme, login, password, pool.substr(host_start));
        else if (host_start == 0)
            equal += " -P " + pool;
        else
            equal += fmt::format(" -P {}://USER:PASSWORD@{}", pool.substr(0, scheme_end), pool.substr(host_start));
    }
    throw InputError("pools are no longer named with -F, -S, -FS and -SP; write{}", printable(equal, 1000));
}

}  // namespace adit::config
