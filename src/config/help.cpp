#include "config/help.hpp"

#include "config/options.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::config {
namespace {

struct CommandText {
    std::string_view name;
    std::string_view operands;
    std::string_view summary;
};

/// In the order of Command.
constexpr auto command_texts = std::to_array<CommandText>({
    {"mine", " -a NAME -o URL -u USER", "Mine on a pool or your own node; the word may be left out"},
    {"demo", "", "Mine a few shares on a pool that runs inside adit"},
    {"pool", "", "Serve your own node's work to many rigs, or made-up work to try one"},
    {"bench", "", "Measure speed without a pool"},
    {"hash", " [FILE]", "Hash each line of JSON in FILE or on standard input"},
    {"verify", " [FILE]", "Verify the share in each line of JSON in FILE or on standard input"},
    {"devices", "", "List the cards and the CPU"},
    {"algorithms", "", "List the algorithms, and the coins with the cards that they fit"},
    {"selftest", "", "Check that the CPU and the cards compute right"},
});

std::string option_lines(Command command) {
    std::string lines;
    for (const Option& option : options()) {
        if (option.help.is_rare || (option.commands & set_of(command)) == 0) continue;
        const std::string letter = option.letter.empty() ? "" : fmt::format("{},", option.letter);
        lines +=
            fmt::format("  {:4}{:23}{}\n", letter, fmt::format("{} {}", option.name, option.value), option.help.text);
    }
    return lines;
}

}  // namespace

std::string_view name_of(Command command) {
    return command_texts.at(static_cast<size_t>(command)).name;
}

std::string_view summary_of(Command command) {
    return command_texts.at(static_cast<size_t>(command)).summary;
}

Command find_command(std::string_view name) {
    std::vector<std::string_view> names;
    for (const CommandText& text : command_texts) {
        if (text.name == lower_case(name)) return static_cast<Command>(names.size());
        names.push_back(text.name);
    }
    if (name.find_first_of(":@") != std::string_view::npos) throw InputError("a pool's URL needs -o or -P before it");
    if (const std::string_view near = closest(name, names); !near.empty())
        throw InputError("unknown command {}; did you mean {}?", quote(name), near);
    throw InputError("unknown command {}; `adit --help` lists them", quote(name));
}

std::string general_help() {
    std::string help =
        "adit mines memory-hard proof of work on CUDA, OpenCL and the CPU, and takes no fee.\n\n"
        "Usage: adit [COMMAND] [OPTIONS]\n\nCommands:\n";
    for (const CommandText& text : command_texts) help += fmt::format("  {:12}{}\n", text.name, text.summary);
    return fmt::format(
        "{}\nOptions for mining:\n{}\n"
        "The start lines of most other miners work too. `adit COMMAND --help` shows a command's options,\n"
        "and docs/commands.md has the rare ones.\n",
        help, option_lines(Command::mine));
}

std::string help_for(Command command) {
    const CommandText& text = command_texts.at(static_cast<size_t>(command));
    const std::string lines = option_lines(command);
    if (lines.empty()) return fmt::format("Usage: adit {}\n\n{}.\n", text.name, text.summary);
    return fmt::format("Usage: adit {}{} [OPTIONS]\n\n{}.\n\nOptions:\n{}\ndocs/commands.md has the rare ones.\n",
                       text.name, text.operands, text.summary, lines);
}

}  // namespace adit::config
