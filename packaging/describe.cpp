// Prints adit's manual page or its completion for bash.
#include <cstdio>

#include <fmt/core.h>

#include "algo/coins.hpp"
#include "config/help.hpp"
#include "config/options.hpp"
#include "core/text.hpp"

namespace adit::config {
namespace {

std::vector<Command> all_commands() {
    std::vector<Command> commands;
    for (int i = 0; i <= static_cast<int>(Command::selftest); ++i) commands.push_back(static_cast<Command>(i));
    return commands;
}

std::string roff(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (letter == '`') continue;
        if (letter == '-' || letter == '\\') escaped += '\\';
        escaped += letter == '\\' ? 'e' : letter;
    }
    return escaped;
}

std::string manual_entry(const Option& option) {
    std::string head = fmt::format("\\fB{}\\fR", roff(option.name));
    if (!option.letter.empty()) head += fmt::format(", \\fB{}\\fR", roff(option.letter));
    if (!option.value.empty()) head += fmt::format(" \\fI{}\\fR", roff(option.value));
    std::string users;
    for (const Command command : all_commands())
        if ((option.commands & set_of(command)) != 0)
            users += fmt::format("{}{}", users.empty() ? "" : ", ", name_of(command));
    return fmt::format(".TP\n{}\n{}.\nFor {}.\n", head, roff(option.help.text), users);
}

std::string manual() {
    std::string commands;
    for (const Command command : all_commands())
        commands += fmt::format(".TP\n.B {}\n{}.\n", name_of(command), roff(summary_of(command)));
    std::string usual;
    std::string rare;
    for (const Option& option : options()) (option.help.is_rare ? rare : usual) += manual_entry(option);
    return fmt::format(R"(.TH ADIT 1 "" "adit {}"
.nh
.ad l
.SH NAME
adit \- mine memory-hard proof of work, with no fee
.SH SYNOPSIS
.B adit
.RI [ COMMAND "] [" OPTIONS ]
.SH DESCRIPTION
adit mines on CUDA, OpenCL and the CPU. It has no default pool or wallet, and contacts only the hosts that you name.
The start lines of most other miners work too.
.SH COMMANDS
{}.SH OPTIONS
{}.SH OTHER OPTIONS
{}.SH EXIT STATUS
0 for success, 1 for a failed run or check, and 2 for a wrong command line or file.
.SH FILES
.TP
.I /usr/share/doc/adit/docs
The manual.
.TP
.I /etc/default/adit
The options of adit.service, which is installed disabled.
.TP
.I $XDG_CACHE_HOME/adit
Compiled kernels and the results of tuning.
.SH EXAMPLES
.nf
adit demo
adit \-a kawpow \-o POOL:PORT \-u WALLET \-\-worker rig1
.fi
)",
                       ADIT_VERSION, commands, usual, rare);
}

/// The long and short names of the options for which `is_wanted` holds.
template <class Predicate>
std::string option_names(std::string_view separator, const Predicate& is_wanted) {
    std::string names;
    for (const Option& option : options())
        for (const std::string_view name : {option.name, option.letter})
            if (is_wanted(option) && !name.empty()) names += fmt::format("{}{}", names.empty() ? "" : separator, name);
    return names;
}

std::string completion() {
    std::string commands;
    std::string cases;
    for (const Command command : all_commands()) {
        commands += fmt::format(" {}", name_of(command));
        const auto suits = [&](const Option& option) { return (option.commands & set_of(command)) != 0; };
        if (command != Command::mine)
            cases += fmt::format("    {}) words='{}' ;;\n", name_of(command), option_names(" ", suits));
    }
    std::string names;
    for (const Algorithm& algorithm : algorithms()) names += fmt::format(" {}", algorithm.name);
    for (const Coin& coin : coins()) names += " " + lower_case(coin.ticker);
    // With nothing offered, bash completes the names of files.
    return fmt::format(
        R"(# Completion of adit's command line for bash.
_adit() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} words
    case ${{COMP_WORDS[1]}} in
{}    *) words='{}' ;;
    esac
    [[ $word == -* ]] || words=
    ((COMP_CWORD > 1)) || words+='{}'
    case ${{COMP_WORDS[COMP_CWORD - 1]}} in
    --algo | -a | --coin) words='{}' ;;
    {}) words= ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _adit adit
)",
        cases, option_names(" ", [](const Option& one) { return (one.commands & set_of(Command::mine)) != 0; }),
        commands, names, option_names(" | ", [](const Option& one) {
            return !one.value.empty() && one.name != "--algo" && one.name != "--coin";
        }));
}

}  // namespace
}  // namespace adit::config

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): that fails the build, as it should.
    const bool wants_manual = argc == 2 && std::string_view(argv[1]) == "manual";
    return std::fputs((wants_manual ? adit::config::manual() : adit::config::completion()).c_str(), stdout) < 0 ? 1 : 0;
}
