#include "cli/command_line.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "cli/config_file.hpp"
#include "cli/help.hpp"
#include "cli/words.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::cli {
namespace {

bool names_pool(const Argument& argument) {
    return argument.option->name == "--url" || argument.option->name == "--pool";
}

bool is_about_pool(const Argument& argument) {
    return std::holds_alternative<SetPool>(argument.option->set);
}

const Argument* last_given(std::span<const Argument> arguments, std::string_view name) {
    const Argument* last = nullptr;
    for (const Argument& argument : arguments)
        if (argument.option->name == name) last = &argument;
    return last;
}

void apply_given(const Argument& argument, Settings& settings, pool::PoolSettings& pool) {
    try {
        apply(argument, settings, pool);
    } catch (const InputError& error) {
        throw InputError("{}: {}", argument.spelling, error.what());
    }
}

/// Takes a leading command off `words`.
void read_command(std::span<const std::string_view>& words, Settings& settings) {
    const std::string_view name = words.empty() ? "" : trimmed(words.front());
    if (name.empty() || words.front().starts_with('-')) return;
    if (lower_case(name) == "help") {
        settings.wants_help = true;
        words = words.subspan(1);
        read_command(words, settings);
        return;
    }
    settings.command = find_command(name);
    settings.names_command = true;
    words = words.subspan(1);
}

/// A mining line with --benchmark or --list-devices added keeps its mining options.
void check_options_suit(std::span<const Argument> arguments, Command named, Command command) {
    for (const Argument& argument : arguments)
        if ((argument.option->commands & set_of(named, command)) == 0)
            throw InputError("`adit {0}` has no option {1}; see `adit {0} --help`", name_of(command),
                             argument.spelling);
}

/// Each URL starts a pool. Pool options belong to the URL before them, or to the first.
std::vector<pool::PoolSettings> pools_of(std::span<const Argument> arguments, Settings& settings) {
    std::vector<pool::PoolSettings> pools(std::ranges::count_if(arguments, names_pool));
    // URLs go first, so that an option adds to what its URL says wherever it stands.
    for (const bool urls : {true, false}) {
        size_t named = 0;
        for (const Argument& argument : arguments) {
            named += names_pool(argument) ? 1 : 0;
            if (!is_about_pool(argument) || names_pool(argument) != urls) continue;
            for (size_t i = 0; i < pools.size(); ++i)
                if (argument.option->is_for_every_pool || i + 1 == std::max<size_t>(named, 1))
                    apply_given(argument, settings, pools[i]);
        }
    }
    return pools;
}

/// A pool with no algorithm or no login takes that of the nearest pool before it, or else after it.
void fill_gaps(std::span<pool::PoolSettings> pools) {
    const auto fill = [](pool::PoolSettings& pool, const pool::PoolSettings& neighbour) {
        if (!pool.algorithm) pool.algorithm = neighbour.algorithm;
        if (!pool.user.empty() || neighbour.user.empty()) return;
        pool.user = neighbour.user;
        if (pool.worker.empty()) {
            pool.worker = neighbour.worker;
            pool.worker_came_with_user = neighbour.worker_came_with_user;
        }
        if (pool.password == pool::PoolSettings().password) pool.password = neighbour.password;
    };
    for (size_t i = 1; i < pools.size(); ++i) fill(pools[i], pools[i - 1]);
    for (size_t i = pools.size(); i > 1; --i) fill(pools[i - 2], pools[i - 1]);
}

/// ethminer has no option for the algorithm, and only Ethash has the dialects that its schemes name.
void assume_ethash(Settings& settings, bool is_ethminer_line) {
    using enum pool::Protocol;
    bool assumed = false;
    for (pool::PoolSettings& pool : settings.client.pools) {
        const bool names_dialect =
            pool.protocol == eth_proxy || pool.protocol == ethereum_stratum1 || pool.protocol == ethereum_stratum2;
        if (pool.algorithm || !(is_ethminer_line || names_dialect)) continue;
        pool.algorithm = find_algorithm("ethash");
        assumed = true;
    }
    if (assumed)
        settings.notes.emplace_back("No algorithm is named, so it is ethash; -a etchash or -a kawpow changes it");
}

void set_pools(std::span<const Argument> arguments, Settings& settings) {
    std::vector<pool::PoolSettings>& pools = settings.client.pools;
    if (std::ranges::any_of(arguments, names_pool)) {
        pools = pools_of(arguments, settings);
        fill_gaps(pools);
    } else {
        for (pool::PoolSettings& pool : pools)
            for (const Argument& argument : arguments)
                if (is_about_pool(argument)) apply_given(argument, settings, pool);
    }
    assume_ethash(settings, last_given(arguments, "--pool") != nullptr);

    const auto proxied = std::ranges::count_if(pools, [](const auto& pool) { return pool.proxy.has_value(); });
    if (proxied > 0 && proxied < std::ssize(pools))
        settings.notes.emplace_back("Some pools are reached without a proxy: each pool takes its own -x");
    if (std::getenv("SSL_NOVERIFY") != nullptr)
        settings.notes.emplace_back("SSL_NOVERIFY is ignored: use --tls-fingerprint, or else --tls-no-verify");
}

/// Applies all but the choice of pools.
Settings apply_general(std::span<const Argument> arguments, Settings settings) {
    pool::PoolSettings pool;
    for (const Argument& argument : arguments) {
        apply_given(argument, settings, pool);
        if (!settings.algorithm || settings.command != Command::mine) settings.algorithm = pool.algorithm;
    }
    return settings;
}

/// Reads the file into `settings`, less what the arguments replace as a whole.
void read_config_under(std::span<const Argument> arguments, const std::filesystem::path& path, Settings& settings) {
    const Settings given = apply_general(arguments, settings);
    settings.algorithm = given.algorithm;
    read_config_file(path, settings, {.pools = !std::ranges::any_of(arguments, names_pool)});
    if (given.devices.names_a_backend()) settings.devices = {};
    if (!given.devices.numbers.empty()) settings.devices.cuda_numbers = settings.devices.opencl_numbers = {};
}

}  // namespace

Settings parse_command_line(std::span<const std::string_view> words, const std::filesystem::path& default_config) {
    Settings settings;
    read_command(words, settings);
    Translation line = translate_words(words, settings.command);
    const std::vector<Argument>& arguments = line.arguments;
    const Command named = std::exchange(settings.command, line.command.value_or(settings.command));
    settings.input_file = line.operand;
    settings.notes = std::move(line.notes);
    settings.wants_help |= last_given(arguments, "--help") != nullptr;
    settings.wants_version = last_given(arguments, "--version") != nullptr;
    if (settings.wants_help || settings.wants_version) return settings;
    check_options_suit(arguments, named, settings.command);

    std::error_code ignored;
    if (const Argument* config = last_given(arguments, "--config")) {
        read_config_under(arguments, config->value, settings);
    } else if (settings.command == Command::mine && !std::ranges::any_of(arguments, names_pool) &&
               is_regular_file(default_config, ignored)) {
        settings.notes.push_back(fmt::format("Reading {}", printable(default_config.string())));
        read_config_under(arguments, default_config, settings);
    }
    settings = apply_general(arguments, std::move(settings));
    heat_limits(settings.monitoring);
    if (settings.command != Command::mine) return settings;

    set_pools(arguments, settings);
    if (settings.client.pools.empty())
        throw InputError("no pool is named. Give one with -o or -P, try `adit demo`, or see `adit --help`");
    settings.client.retry_pause_limit = std::max(settings.client.retry_pause_limit, settings.client.retry_pause);
    pool::validate(settings.client);
    return settings;
}

}  // namespace adit::cli
