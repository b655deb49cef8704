#include "config/words.hpp"

#include <algorithm>
#include <utility>

#include "config/config_file.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace adit::config {
namespace {

using Words = std::vector<std::string>;

bool is_flag(std::string_view word) {
    return word.size() > 1 && word.starts_with('-');
}

bool is_numeric(std::string_view word) {
    return !word.empty() && word.find_first_not_of("0123456789.,") == std::string_view::npos;
}

bool is_pci_address(std::string_view word) {
    return word.find(':') != std::string_view::npos &&
           word.find_first_not_of("0123456789abcdefABCDEF:.,") == std::string_view::npos;
}

bool is_list_of_switches(std::string_view word) {
    return std::ranges::all_of(split(word, ','), [](std::string_view item) { return as_switch(item).has_value(); });
}

/// A clock's offset may be below zero.
bool is_value(std::string_view word) {
    return !is_flag(word) || (word[1] >= '0' && word[1] <= '9');
}

/// Nothing for an unknown flag.
std::optional<Takes> takes_of(std::string_view flag, const Clues& clues = {}) {
    if (const ForeignFlag* foreign = find_foreign_flag(flag, clues)) return foreign->takes;
    if (const Option* option = find_option(flag)) return option->value.empty() ? Takes::nothing : Takes::value;
    return std::nullopt;
}

struct Flag {
    std::string name;
    std::optional<std::string> value;  ///< If it is in the same word.
};

/// A known name after one dash, as in NBMiner's -log, is that flag and never a letter with a value.
std::optional<Flag> whole_flag(std::string_view word) {
    if (!is_flag(word)) return std::nullopt;
    const std::string name(word.substr(0, word.find('=')));
    const std::optional<std::string> value =
        name.size() < word.size() ? std::optional(std::string(word.substr(name.size() + 1))) : std::nullopt;
    if (takes_of(name)) return Flag{name, value};
    if (takes_of("-" + name)) return Flag{"-" + name, value};
    return std::nullopt;
}

/// Also reads -t4. Letters after the first are more likely an unknown flag, such as -wal, unless a name is due.
std::optional<Flag> flag_in(std::string_view word) {
    if (auto whole = whole_flag(word); whole || !is_flag(word)) return whole;
    const std::string letter(word.substr(0, 2));
    const std::string_view rest = word.substr(2);
    const Takes takes = takes_of(letter).value_or(Takes::nothing);
    const bool is_name =
        rest.substr(0, rest.find('=')).find_first_not_of("abcdefghijklmnopqrstuvwxyz_-") == std::string_view::npos;
    const bool takes_a_name = letter == "-a" || letter == "-u" || letter == "-p";
    if (takes == Takes::nothing || takes == Takes::anything || (is_name && !takes_a_name)) return std::nullopt;
    return Flag{letter, std::string(rest)};
}

[[noreturn]] void refuse_unknown_flag(std::string_view flag) {
    // The rest of the word may hold a password.
    if (const size_t end = flag.find_first_of(" :"); end != std::string_view::npos)
        throw InputError("the word that begins with {} is no option; give its value as the next word, or after =",
                         quote(flag.substr(0, end)));
    if (mentions(flag, {"ssl"})) throw InputError("unknown option {}; did you mean --tls?", quote(flag));
    std::vector<std::string_view> names;
    for (const Option& option : options()) names.push_back(option.name);
    for (const ForeignFlag& foreign : foreign_flags())
        std::ranges::copy(split(foreign.names, ' '), std::back_inserter(names));
    std::erase_if(
        names, [](std::string_view name) { return name.size() <= 2 || name.ends_with('*') || lessens_safety(name); });
    if (const std::string_view near = closest(flag, names); flag.size() > 2 && !near.empty())
        throw InputError("unknown option {}; did you mean {}?", quote(flag), near);
    throw InputError("unknown option {}; `adit --help` lists the usual ones", quote(flag));
}

bool names_options_file(std::string_view word) {
    const std::optional<Flag> flag = whole_flag(word);
    return flag && flag->name == "--options-file";
}

/// Each line is a word, or an option with its value. No shell reads them, and other users cannot.
void append_file(const std::string& path, Words& words, Origin& origin) try {
    for (const std::string_view line : split(without_byte_order_mark(read_into(origin, path)), '\n')) {
        const std::string_view word = trimmed(line);
        const std::string_view flag = word.substr(0, word.find_first_of(" \t"));
        if (names_options_file(flag)) throw InputError("one such file cannot name another");
        if (flag != word && whole_flag(flag) && flag.find('=') == std::string_view::npos)
            words.insert(words.end(), {std::string(flag), std::string(trimmed(word.substr(flag.size())))});
        else
            words.emplace_back(word);
    }
} catch (const InputError& error) {
    throw InputError("--options-file: {}", error.what());
}

/// With the words of each --options-file in its place.
Words all_words(std::span<const std::string_view> given, Origin& origin) {
    Words typed(given.begin(), given.end());
    // A start script that was saved on Windows leaves this on its last word.
    for (std::string& word : typed)
        if (word.ends_with('\r')) word.pop_back();
    Words words;
    for (size_t i = 0; i < typed.size(); ++i) {
        if (!names_options_file(typed[i])) {
            words.push_back(typed[i]);
        } else if (const std::optional<std::string> path = whole_flag(typed[i])->value) {
            append_file(*path, words, origin);
        } else if (i + 1 < typed.size() && !whole_flag(typed[i + 1])) {
            append_file(typed[++i], words, origin);
        } else {
            throw InputError("--options-file: its value is missing");
        }
    }
    return words;
}

class WordReader {
public:
    WordReader(std::span<const std::string> words, Command command) : words_(words), command_(command) {
        for (size_t i = 0; i < words.size(); ++i) {
            const std::optional<Flag> flag = flag_in(words[i]);
            if (!flag) continue;
            line_.clues.add(flag->name, trimmed(flag->value.value_or(i + 1 < words.size() ? words[i + 1] : "")));
            if (flag->value) line_.clues.add(flag->name + "=", *flag->value);
        }
    }

    Translation read() && {
        while (!words_.empty()) {
            const std::string_view word = take();
            if (is_flag(word))
                read_flag(word);
            else
                read_operand(word);
        }
        line_.finish();
        return std::move(line_);
    }

private:
    std::string_view take() { return std::exchange(words_, words_.subspan(1)).front(); }

    template <class Test>
    bool next_is(const Test& test) const {
        return !words_.empty() && test(trimmed(words_.front()));
    }

    void read_operand(std::string_view word) {
        if (word.empty()) return;  // An empty variable of a script, in quotes.
        if ((command_ == Command::hash || command_ == Command::verify) && !line_.operand) {
            line_.operand = word;
            return;
        }
        // The word may be a URL with its login, or the rest of a password that lacked quotes.
        const bool may_be_secret = word.find('@') != std::string_view::npos || last_value_may_be_secret_;
        throw InputError("{} belongs to no option{}", may_be_secret ? "a word" : quote(word),
                         line_.flag.empty() ? "" : fmt::format(" (it comes after {})", printable(line_.flag)));
    }

    void read_flag(std::string_view word) {
        std::optional<Flag> flag = flag_in(word);
        if (!flag) refuse_unknown_flag(word.substr(0, word.find('=')));
        line_.flag = flag->name;
        const size_t added_before = line_.arguments.size();
        try {
            const std::string value = read_value(*takes_of(flag->name, line_.clues), std::move(flag->value));
            if (const ForeignFlag* foreign = find_foreign_flag(flag->name, line_.clues))
                foreign->translate(line_, value);
            else
                line_.add(flag->name, value);
        } catch (const InputError& error) {
            throw InputError("{}: {}", printable(flag->name), error.what());
        }
        // A backup's options are kept apart.
        const std::string_view kind =
            line_.arguments.size() > added_before ? line_.arguments.back().option->value : std::string_view("PASS");
        last_value_may_be_secret_ = kind.ends_with("PASS") || kind == "TOKEN" || kind == "URL" || kind == "USER";
    }

    std::string read_value(Takes takes, std::optional<std::string> given) {
        using enum Takes;
        if (takes == nothing && given) throw InputError("it takes no value");
        if (!given && (takes == value || takes == numbers || takes == words)) {
            // Where an empty variable of a script left the value out, the next option must not become a wallet.
            if (words_.empty() || (whole_flag(words_.front()) && (takes != words || !next_is(is_value))))
                throw InputError("its value is missing");
            given = take();
        }
        if (!given && ((takes == optional_number && next_is(is_numeric)) ||
                       (takes == optional_switch && next_is(is_list_of_switches)) ||
                       (takes == optional_word && next_is(std::not_fn(is_flag)))))
            given = take();
        const auto continues_list = [&](std::string_view word) {
            if (takes == numbers) return is_numeric(word) || is_pci_address(word);
            return (takes == words || takes == anything) && !word.empty() && is_value(word);
        };
        std::string text = given.value_or("");
        while (next_is(continues_list)) {
            if (!text.empty() && !text.ends_with(',')) text += ',';
            text += take();
        }
        return text;
    }

    std::span<const std::string> words_;
    Command command_;
    Translation line_;
    bool last_value_may_be_secret_ = false;
};

}  // namespace

Translation translate_words(std::span<const std::string_view> words, Command command, Origin& origin) {
    const Words all = all_words(words, origin);
    return WordReader(all, command).read();
}

}  // namespace adit::config
