#include "config/command_line.hpp"

#include <algorithm>
#include <utility>

#include "config/config_file.hpp"
#include "config/help.hpp"
#include "config/pool_list.hpp"
#include "config/words.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::config {
namespace {

const Argument* last_given(std::span<const Argument> arguments, std::string_view name) {
    const Argument* last = nullptr;
    for (const Argument& argument : arguments)
        if (argument.option->name == name) last = &argument;
    return last;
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

/// `adit pool` makes up its jobs or has a node, and an option of the other way would be dropped in silence.
void check_source_of_jobs(std::span<const Argument> arguments, const Settings& settings) {
    const bool has_node = std::ranges::any_of(arguments, names_pool);
    for (const Argument& argument : arguments) {
        const Option& option = *argument.option;
        const bool invents =
            option.name == "--height" || option.name == "--job-interval" || option.name == "--jobs-per-height";
        const bool is_for_node =
            std::holds_alternative<SetPool>(option.set) && option.name != "--algo" && option.name != "--coin";
        if (has_node && invents)
            throw InputError("{} is for made-up jobs, and cannot go with --node", argument.spelling);
        if (!has_node && is_for_node)
            throw InputError("{} is for the node of --node, and none is named{}", argument.spelling,
                             option.name == "--pass" ? "; the rigs' password is --rig-password" : "");
    }
    if (has_node && !settings.algorithm)
        throw InputError("--node needs the chain's coin or algorithm; name it with -a");
    if (!settings.rig_key_file.empty() && settings.rig_certificate_file.empty())
        throw InputError("--rig-tls-key needs its certificate; name that with --rig-tls-cert");
}

/// Applies all but the choice of pools.
Settings apply_general(std::span<const Argument> arguments, Settings settings) {
    pool::PoolSettings pool;
    for (const Argument& argument : arguments) {
        apply_as_spelled(argument, settings, pool);
        if (!settings.algorithm || settings.command != Command::mine) settings.algorithm = pool.algorithm;
    }
    return settings;
}

/// Reads the file into `settings`, less what the arguments replace as a whole.
void read_config_under(std::span<const Argument> arguments, const std::filesystem::path& path, Settings& settings) {
    const Settings given = apply_general(arguments, settings);
    settings.algorithm = given.algorithm;
    read_config(read_into(settings.origin, path), path.string(), settings,
                {.pools = !std::ranges::any_of(arguments, names_pool)});
    if (given.devices.names_a_backend()) settings.devices = {};
    if (!given.devices.numbers.empty()) settings.devices.cuda_numbers = settings.devices.opencl_numbers = {};
}

}  // namespace

Settings parse_command_line(std::span<const std::string_view> words, const std::filesystem::path& default_config) {
    Settings settings;
    settings.origin = {{words.begin(), words.end()}, default_config};
    read_command(words, settings);
    Translation line = translate_words(words, settings.command, settings.origin);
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
    settle_miner(settings);
    if (settings.command == Command::pool) check_source_of_jobs(arguments, settings);
    if (settings.command != Command::mine && !last_given(arguments, "--node")) return settings;

    set_pools(arguments, settings);
    if (settings.client.pools.empty())
        throw InputError("no pool is named. Give one with -o or -P, try `adit demo`, or see `adit --help`");
    settings.client.retry_pause_limit = std::max(settings.client.retry_pause_limit, settings.client.retry_pause);
    pool::validate(settings.client);
    return settings;
}

std::optional<Settings> read_again(const Origin& origin) {
    Origin now;
    for (const auto& [path, text] : origin.files) {
        // A pipe would give nothing more, or wait for a writer.
        if (std::error_code unknown; exists(path, unknown) && !is_regular_file(path, unknown))
            throw InputError("{} is no plain file, and cannot be read again", quote(path.string()));
        read_into(now, path);
    }
    if (now.files == origin.files) return std::nullopt;
    const std::vector<std::string_view> words(origin.words.begin(), origin.words.end());
    return parse_command_line(words, origin.default_config);
}

}  // namespace adit::config
