#include "config/translation.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "config/pool_list.hpp"
#include "core/error.hpp"
#include "core/login.hpp"
#include "core/text.hpp"

namespace adit::config {
namespace {

/// Shows the pools as -P.
void refuse_old_pools(const Translation& line) {
    if (line.old_pools.empty()) return;
    std::string login = "WALLET.WORKER";
    std::string password;
    for (const Argument& argument : line.arguments) {
        if (argument.option->name == "--user") login = public_login(argument.value);
        if (argument.option->name == "--pass") password = ":PASSWORD";
    }
    std::string equal;
    for (const std::string& pool : line.old_pools) {
        const size_t scheme_end = pool.find("://");
        const size_t host_start = pool.rfind('@') + 1;
        if (scheme_end == std::string::npos)
            equal += fmt::format(" -P {}://{}{}@{}", line.old_scheme, login, password, pool.substr(host_start));
        else if (host_start == 0)
            equal += " -P " + pool;
        else
            equal += fmt::format(" -P {}://USER:PASSWORD@{}", pool.substr(0, scheme_end), pool.substr(host_start));
    }
    throw InputError("pools are no longer named with -F, -S, -FS and -SP; write{}", printable(equal, 1000));
}

void append_backups(Translation& line) {
    for (auto& [place, arguments] : line.backups) {
        const auto url = std::ranges::find_if(arguments, names_pool);
        if (url == arguments.end())
            throw InputError("{} has a value for backup pool {}, which the line does not name",
                             arguments.front().spelling, place);
        std::rotate(arguments.begin(), url, url + 1);
        std::ranges::move(arguments, std::back_inserter(line.arguments));
    }
}

/// -w is the worker beside a user, and else the wallet. Pools that come from a file bring their users.
void settle_w(Translation& line) {
    const auto has_login = [](const Argument& argument) {
        return names_pool(argument) && argument.value.find('@') != std::string::npos;
    };
    if (line.has("--user") || std::ranges::any_of(line.arguments, has_login) ||
        std::ranges::none_of(line.arguments, names_pool))
        return;
    for (Argument& argument : line.arguments)
        if (argument.spelling == "-w" && argument.option->name == "--worker") argument.option = find_option("--user");
}

/// NBMiner's WALLET.WORKER:PASSWORD. A colon before the dot belongs to the wallet, which so never changes.
void split_passwords(Translation& line) {
    if (line.has("--pass") || !line.has("--url")) return;
    std::vector<Argument> arguments;
    for (Argument& argument : line.arguments) {
        const size_t colon = argument.value.find(':', argument.value.find('.'));
        if (argument.option->name == "--user" && argument.spelling.starts_with("-u") && colon != std::string::npos) {
            arguments.push_back({find_option("--pass"), argument.value.substr(colon + 1), {}, argument.spelling});
            argument.value.resize(colon);
        }
        arguments.push_back(std::move(argument));
    }
    line.arguments = std::move(arguments);
}

/// Beside an algorithm, other miners take the ticker of any chain.
void drop_unknown_coins(Translation& line) {
    if (!line.has("--algo")) return;
    std::erase_if(line.arguments, [&](const Argument& argument) {
        if (argument.option->name != "--coin" || is_algorithm_name(argument.value)) return false;
        line.flag = argument.spelling;
        line.ignore(fmt::format("adit does not know {}, and goes by the algorithm", quote(argument.value)));
        return true;
    });
}

}  // namespace

void Translation::add(std::string_view name, std::string_view value, const GpuScope& scope) {
    arguments.push_back({.option = find_option(name), .value = std::string(value), .scope = scope, .spelling = flag});
}

void Translation::add_for_pool(size_t place, std::string_view name, std::string_view value) {
    add(name, value);
    if (place == 0) return;
    backups[place].push_back(std::move(arguments.back()));
    arguments.pop_back();
}

void Translation::ignore(std::string_view advice) {
    constexpr size_t most_listed = 100;
    const std::string entry = printable(flag) + (advice.empty() ? "" : fmt::format(" ({})", advice));
    if (ignored.size() < most_listed && std::ranges::count(ignored, entry) == 0) ignored.push_back(entry);
}

bool Translation::has(std::string_view name) const {
    return std::ranges::find(arguments, find_option(name), &Argument::option) != arguments.end();
}

void Translation::finish() {
    refuse_old_pools(*this);
    append_backups(*this);
    settle_w(*this);
    split_passwords(*this);
    drop_unknown_coins(*this);
    if (!ignored.empty()) notes.push_back(fmt::format("These options are ignored: {}", fmt::join(ignored, ", ")));
}

}  // namespace adit::config
