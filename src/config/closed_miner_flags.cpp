// The flags of T-Rex, lolMiner, Rigel, GMiner, TeamRedMiner, NBMiner, SRBMiner and BzMiner that have an effect.
#include <algorithm>

#include <fmt/ranges.h>

#include "config/foreign_flags.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace adit::config {
namespace {

using Text = std::string_view;

/// `pairs` has their words and ours in turn, separated by blanks.
std::string our_word(Text pairs, Text theirs) {
    const std::vector<Text> words = split(pairs, ' ');
    std::vector<Text> choices;
    for (size_t i = 0; i < words.size(); i += 2) {
        if (lower_case(trimmed(theirs)) == words[i]) return std::string(words[i + 1]);
        choices.push_back(words[i]);
    }
    throw InputError("expected one of {}, not {}", fmt::join(choices, ", "), quote(theirs));
}

template <class Change>
std::string with_each(Text list, const Change& change) {
    std::vector<std::string> items;
    for (const Text item : split(list, ',')) items.emplace_back(change(trimmed(item)));
    return fmt::format("{}", fmt::join(items, ","));
}

auto when_given(Text flags) {
    return [=](const Clues& clues) { return clues.has(flags); };
}

auto when_switched(Text flag) {
    return [=](const Clues& clues) { return as_switch(clues.value_of(flag)).has_value(); };
}

// Pools

Translate of_backup(size_t place, Text name) {
    return [=](Translation& line, Text value) { line.add_for_pool(place, name, value); };
}

/// The first value is the first pool's, and so on.
Translate of_each_pool(Text name, char separator = ',') {
    return [=](Translation& line, Text list) {
        for (size_t place = 0; const Text value : split(list, separator)) line.add_for_pool(place++, name, value);
    };
}

Translate switch_of_each_pool(Text if_on, Text if_off, Text value = {}) {
    return [=](Translation& line, Text list) {
        for (size_t place = 0; const Text item : split(list, ',')) {
            const Text name = item.empty() || parse_switch(item) ? if_on : if_off;
            if (!name.empty()) line.add_for_pool(place, name, value);
            ++place;
        }
    };
}

/// Backups go to the end of the line, so that the wallet and worker after them are the first pool's.
void pools_with_one_login(Translation& line, Text urls) {
    for (const Text url : split(urls, ','))
        line.add_for_pool(line.has("--url") ? line.backups.size() + 1 : 0, "--url", url);
}

Translate dialect_from(Text pairs) {
    return [=](Translation& line, Text list) {
        of_each_pool("--dialect")(line, with_each(list, [&](Text word) { return our_word(pairs, word); }));
    };
}

Translate for_every_pool(const Translate& translate) {
    return [=](Translation& line, Text value) {
        const size_t first = line.arguments.size();
        translate(line, value);
        for (Argument& argument : std::span(line.arguments).subspan(first)) argument.is_for_every_pool = true;
    };
}

Translate in_seconds_from_milliseconds(Text name) {
    return [=](Translation& line, Text time) { line.add(name, fmt::format("{}", parse_u32(time) / 1000.0)); };
}

void unless_zero(Translation& line, Text name, Text value) {
    if (value != "0") line.add(name, value);
}

void variant_of_ethash(Translation& line, Text variant) {
    if (variant == "etchash" && line.clues.value_of("-a --algo") != "etchash") throw InputError("write -a etchash");
    line.ignore();
}

// Devices

/// They write BUS:DEVICE in decimal.
Translate with_decimal_addresses(Text name) {
    return [=](Translation& line, Text list) {
        line.add(name, with_each(list, [](Text card) {
                     const std::vector<Text> parts = split(card, ':');
                     if (parts.size() != 2) return std::string(card);
                     return fmt::format("{:x}:{:x}", parse_u32(parts[0], 0, 255), parse_u32(parts[1], 0, 31));
                 }));
    };
}

void platform_of_nbminer(Translation& line, Text number) {
    const std::string name = our_word("0  1 --only-nvidia 2 --no-nvidia", number);
    if (!name.empty()) line.add(name);
}

bool is_temperature_after_t(const Clues& clues) {
    const Text value = clues.value_of("-t");
    return clues.names_a_server() && !clues.has("--cpu") && (value.size() > 2 || (value.size() == 2 && value >= "30"));
}

// Temperatures, power and clocks

/// Each miner has its own way to skip a card.
std::string value_or_auto(Text value) {
    if (value.starts_with('+')) value.remove_prefix(1);
    const bool is_skipped = value.empty() || value == "0" || value == "*" || value == "_" || lower_case(value) == "x";
    return std::string(is_skipped ? "auto" : value);
}

Translate for_each_card(Text name) {
    return [=](Translation& line, Text list) { line.add(name, with_each(list, value_or_auto)); };
}

void power_in_percent(Translation& line, Text list) {
    line.add("--power-limit", with_each(list, [](Text item) {
                 const std::string value = value_or_auto(item);
                 return is_number(value) ? value + "%" : value;
             }));
}

/// NBMiner marks a locked clock with @.
void core_offsets_or_locks(Translation& line, Text list) {
    line.add("--core-offset",
             with_each(list, [](Text item) { return value_or_auto(item.starts_with('@') ? "" : item); }));
    if (list.find('@') != Text::npos)
        line.add("--core-clock",
                 with_each(list, [](Text item) { return value_or_auto(item.starts_with('@') ? item.substr(1) : ""); }));
}

void fan_speeds(Translation& line, Text list) {
    if (list.find(':') != Text::npos)
        throw InputError("adit holds fans at a speed and not at a temperature; give a percentage, or leave them alone");
    line.add("--fan", with_each(list, [](Text item) { return value_or_auto(item == "-1" ? "" : item); }));
}

/// Rigel's tc[RESUME-STOP]tm[RESUME-STOP], of which either may be missing.
void temperature_ranges(Translation& line, Text list) {
    const auto ends = [&](Text mark, size_t end) {
        return with_each(list, [&](Text item) {
            if (item != "_" && !item.starts_with("tc[") && !item.starts_with("tm["))
                throw InputError("expected a range such as tc[60-70] or tm[95-105], not {}", quote(item));
            const size_t start = item.find(mark);
            if (start == Text::npos) return std::string("auto");
            item.remove_prefix(start + mark.size());
            const std::vector<Text> range = split(item.substr(0, item.find(']')), '-');
            if (range.size() != 2) throw InputError("expected two temperatures, as in {}60-70]", mark);
            return value_or_auto(range[end]);
        });
    };
    line.add("--tstart", ends("tc[", 0));
    line.add("--tstop", ends("tc[", 1));
    line.add("--tstop-memory", ends("tm[", 1));
}

bool limits_memory_temperature(const Clues& clues) {
    return clues.has("--tmode") && lower_case(clues.value_of("--tmode")) != "edge";
}

// The log and monitoring

/// `[HOST:]PORT`, where 0 keeps the port closed.
Translate http_address(Text usual_port = {}) {
    return [=](Translation& line, Text address) {
        const size_t colon = address.rfind(':');
        if (colon != Text::npos) line.add("--http-host", net::parse_address(address).host);
        unless_zero(line, "--http-port", address.empty() ? usual_port : address.substr(colon + 1));
    };
}

void api_of_srbminer(Translation& line, Text) {
    if (!line.clues.has("--api-port")) line.add("--http-port", "21550");
}

void api_of_bzminer(Translation& line, Text state) {
    if (parse_switch(state) && !line.clues.has("--http_port")) line.add("--http-port", "4014");
}

void log_file(Translation& line, Text path) {
    line.add("--log-file", path.empty() ? "adit.log" : path);
}

void log_switch(Translation& line, Text state) {
    if ((state.empty() || parse_switch(state)) && !line.clues.has("--logfile --log-file")) log_file(line, "");
}

void table_interval(Translation& line, Text seconds) {
    line.add("--table-interval", lower_case(seconds) == "x" ? "0" : seconds);
}

}  // namespace

std::vector<ForeignFlag> closed_miner_flags() {
    using enum Takes;
    const auto gminer = &Clues::names_a_server;
    const auto bzminer = &Clues::is_bzminers;
    const auto pool_list = &Clues::has_list_of_pools;
    const auto nbminer_backups = when_given("-o1 --url1");
    // clang-format off
    return {
        // The algorithm
        {"--algorithm --algorithm-gpu -ag --a1 --force_algo", value, same_as("--algo")},
        {"-c", value, same_as("--coin"), &Clues::has_coin_after_c},
        {"--eth_variant_mode", value, variant_of_ethash},
        {"--list-algos --list-coins --list-algorithms", nothing, command_for(Command::algorithms)},
        {"--benchmark-block", value, same_as("--height")},

        // Pools
        {"--server -s", value, same_as("--url")},
        {"-n", value, same_as("--port"), gminer},
        {"-p --p1", words, pools_with_one_login, bzminer},
        {"-p", value, same_as("--url"), &Clues::has_pool_after_p},
        {"--p1", value, same_as("--url")},
        {"--pool -o", value, of_each_pool("--url"), pool_list},
        {"-o1 --url1", value, of_backup(1, "--url")},
        {"-o2", value, of_backup(2, "--url")},
        {"--url2", value, of_backup(2, "--url"), nbminer_backups},
        {"--proto", value, dialect_from("proxy eth-proxy stratum ethereum-stratum-1")},
        {"--ethstratum", value, dialect_from("ethproxy eth-proxy ethv1 ethereum-stratum-1")},
        {"--eth_stratum_mode", value, dialect_from("ethproxy eth-proxy stratum stratum nicehash ethereum-stratum-1")},
        {"--esm", value, dialect_from("0 eth-proxy 1 ethereum-stratum-1 2 ethereum-stratum-1")},
        {"--pool_no_ensub --disable-extranonce-subscribe", nothing, same_as("--no-extranonce")},
        {"--nicehash", optional_switch, switch_of_each_pool("--nicehash", "")},
        {"--keepalive", optional_switch, switch_of_each_pool("--keepalive-interval", "", "60"),
         [](const Clues& clues) { return mentions(clues.value_of("--keepalive"), {"true", "false"}); }},
        {"--give-up-limit", value, same_as("--retries")},
        {"--retry-time", value, same_as("--retry-pause")},
        {"--back-to-main-pool-sec --main-pool-reconnect", value, same_as("--return-interval")},
        {"--pool_rpc_TO", value, same_as("--response-timeout")},
        {"--exit-on-connection-lost", nothing, same_as("--give-up")},
        {"--exit-on-cuda-error", nothing, same_as("--exit-on-error")},
        {"--time-limit", value, [](Translation& line, Text seconds) { unless_zero(line, "--seconds", seconds); }},

        // The login. Translation::finish() settles -w.
        {"--wallet --username --w1", value, same_as("--user")},
        {"--wallet -u", value, of_each_pool("--user"), pool_list},
        {"-u1 --user1", value, of_backup(1, "--user")},
        {"-u2", value, of_backup(2, "--user")},
        {"--user2", value, of_backup(2, "--user"), nbminer_backups},
        {"--password --pool_password --pool_password1", value, same_as("--pass")},
        {"--password -p", value, of_each_pool("--pass", '!'), pool_list},
        {"-p1 --password1", value, of_backup(1, "--pass")},
        {"-p2 --password2", value, of_backup(2, "--pass")},
        {"-w --r1 --eth_worker --rig_id", value, same_as("--worker")},
        {"-r", value, same_as("--worker"), bzminer},
        {"--worker", value, of_each_pool("--worker"), pool_list},
        {"-w", value, ignored(),
         [](const Clues& clues) { return clues.names_a_server() && as_switch(clues.value_of("-w")).has_value(); }},

        // TLS and proxies
        {"--tls --ssl", optional_switch, switch_of_each_pool("--tls", "--tls-off")},
        {"--no-strict-ssl", nothing, for_every_pool(same_as("--tls-no-verify"))},
        {"--no-sni", nothing, for_every_pool(same_as("--tls-no-sni"))},
        {"--strict-ssl --ssl_verification --ssl_verify", optional_switch, for_every_pool(switch_for("", "--tls-no-verify"))},
        {"--socks5", value, same_as("--proxy")},

        // Devices
        {"--gpu-id", numbers, same_as("--devices")},
        {"--enable --pool_devices1", words, with_decimal_addresses("--devices")},
        {"--devices", words, with_decimal_addresses("--devices"), when_given("--devicesbypcie")},
        {"--devicesbypcie", optional_switch, switch_for("", "")},
        {"--disable", words, with_decimal_addresses("--exclude-devices")},
        {"--platform", value, platform_of_nbminer},
        {"--platform", value, ignored("choose cards with -d"), when_given("--platform=")},  // TeamRedMiner's form.
        {"--cuda", value, switch_for("", "--no-nvidia"), when_switched("--cuda")},
        {"--opencl", value, switch_for("", "--only-nvidia"), when_switched("--opencl")},
        {"--cpu", value, switch_for("--cuda --opencl --cpu", "--no-cpu"), when_switched("--cpu")},
        {"--nvidia", optional_switch, switch_for("", "--no-nvidia")},
        {"--amd", optional_switch, switch_for("", "--no-amd")},
        {"--intel", optional_switch, switch_for("", "--no-intel")},
        {"--disable-gpu-nvidia", nothing, same_as("--no-nvidia")},
        {"--disable-gpu-amd", nothing, same_as("--no-amd")},
        {"--disable-gpu-intel", nothing, same_as("--no-intel")},
        {"--no-cl --disable_opencl", optional_switch, switch_for("--cuda", "")},
        {"--force_opencl", optional_switch, switch_for("--opencl", "")},
        {"--disable-cpu", nothing, same_as("--no-cpu")},
        {"--disable-gpu", nothing, same_as("--cpu")},
        {"--cpu-threads --cpu_threads", value, [](Translation& line, Text count) { unless_zero(line, "--threads", count); }},
        {"--list_devices --devices-info --device-info --device-info-json", nothing, command_for(Command::devices)},
        {"--low-load", words, same_as("--smooth")},
        {"--smooth", optional_switch, [](Translation& line, Text list) { line.add("--smooth", list.empty() ? "on" : list); }},

        // Temperatures
        {"--tstop", numbers, same_as("--tstop")},
        {"--tstart", numbers, same_as("--tstart")},
        {"--temperature-limit --tl --templimit --temp_limit --temp_stop --gpu-off-temperature --shutdown-temperature",
         words, for_each_card("--tstop")},
        {"-t", words, for_each_card("--tstop"), is_temperature_after_t},
        {"--temperature-start --ts --temp_resume --temp_start", words, for_each_card("--tstart")},
        {"--templimit_mem -tm --mem_temp_limit", words, for_each_card("--tstop-memory")},
        {"--temp-limit", value, temperature_ranges},
        {"--tmode", value, [](Translation&, Text part) { our_word("edge  junction  memory ", part); }},
        {"--tstop", words, for_each_card("--tstop-memory"), limits_memory_temperature},
        {"--tstart", words, ignored("the memory resumes 15 below its limit"), limits_memory_temperature},

        // Power and clocks
        {"--pl --power-limit --gpu-plimit --gpu-plimit0 --oc_power_limit", words, for_each_card("--power-limit")},
        {"--pl", words, power_in_percent, gminer},
        {"--lock-cclock --lock_cclock --cclk --gpu-cclock --gpu-cclock0 --oc_lock_core_clock", words, for_each_card("--core-clock")},
        {"--lock-mclock --lock_mclock --mclk --gpu-mclock --gpu-mclock0 --oc_lock_memory_clock", words, for_each_card("--memory-clock")},
        {"--cclock --coff --gpu-coffset --gpu-coffset0 --oc_core_clock_offset", words, core_offsets_or_locks},
        {"--mclock --moff --gpu-moffset --gpu-moffset0 --oc_memory_clock_offset", words, for_each_card("--memory-offset")},
        {"--fan --fan-control --gpu-fan --gpu-fan0 --oc_fan_speed", words, fan_speeds},

        // Monitoring
        {"--api --api-bind-http --apiport --http_port", value, http_address()},
        {"--api_listen", optional_word, http_address("4028")},
        {"--api-bind", value, http_address(), &Clues::is_rigels},
        {"--api-port", value, http_address(), when_given("--api-enable")},
        {"--api-enable", nothing, api_of_srbminer},
        {"--http_enabled", value, api_of_bzminer},
        {"--apihost --http_address", value, same_as("--http-host")},
        {"--api-key --http_password", value, same_as("--http-access-token")},
        {"--api-rig-name", value, same_as("--api-worker-id")},
        {"--cm_api_listen", optional_word, [](Translation& line, Text address) { line.add("--api-bind", address.empty() ? "3333" : address); }},
        {"--cm_api_password", value, same_as("--api-password")},

        // The log
        {"--log-path --logfile", value, log_file},
        {"--log_file", optional_word, log_file},
        {"-o", value, log_file, bzminer},
        {"--log", optional_switch, log_switch},
        {"--gpu-report-interval --stats-interval --report_interval --log_interval --log-cycle --longstats", value, table_interval},
        {"--update_frequency_ms", value, in_seconds_from_milliseconds("--table-interval")},
        {"--shortstats", value, same_as("--status-interval")},
        {"-q --quiet", nothing, [](Translation& line, Text) { line.add("--status-interval", "0"); }},
        {"--debug --pool_debug --protocol-dump --log-network --extended-log --log_stratum", optional_switch, switch_for("--verbose", "")},
        {"--disable_colors --no_color", optional_switch, switch_for("--no-color", "")},
        {"--color", optional_switch, switch_for("", "--no-color")},
        {"-c", value, switch_for("", "--no-color"), gminer},
    };
    // clang-format on
}

}  // namespace adit::config
