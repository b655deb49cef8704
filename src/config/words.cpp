#include "config/words.hpp"

#include <algorithm>
#include <utility>

#include "config/config_file.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace adit::config {
namespace {

bool is_flag(std::string_view word) {
    return word.size() > 1 && word.starts_with('-');
}

bool is_numeric(std::string_view word) {
    return !word.empty() && word.find_first_not_of("0123456789.,") == std::string_view::npos;
}

/// Nothing for an unknown flag.
std::optional<Takes> takes_of(std::string_view flag) {
    if (const ForeignFlag* foreign = find_foreign_flag(flag)) return foreign->takes;
    if (const Option* option = find_option(flag)) return option->value.empty() ? Takes::nothing : Takes::value;
    return std::nullopt;
}

/// Whether the word is a known flag, alone or with its value after `=`.
bool is_known_flag(std::string_view word) {
    return is_flag(word) && takes_of(word.substr(0, word.find_first_of("=\r")));
}

[[noreturn]] void refuse_unknown_flag(std::string_view flag) {
    // The rest of the word may hold a password.
    if (const size_t end = flag.find_first_of(" :"); end != std::string_view::npos)
        throw InputError("the word that begins with {} is no option; give its value as the next word, or after =",
                         quote(flag.substr(0, end)));
    if (mentions(flag, {"ssl"})) throw InputError("unknown option {}; did you mean --tls?", quote(flag));
    std::vector<std::string_view> names;
    for (const Option& option : options())
        if (!lessens_safety(option.name)) names.push_back(option.name);
    for (const ForeignFlag& foreign : foreign_flags())
        std::ranges::copy_if(split(foreign.names, ' '), std::back_inserter(names),
                             [](std::string_view name) { return name.size() > 2 && !name.ends_with('*'); });
    if (const std::string_view near = closest(flag, names); flag.size() > 2 && !near.empty())
        throw InputError("unknown option {}; did you mean {}?", quote(flag), near);
    throw InputError("unknown option {}; `adit --help` lists the usual ones", quote(flag));
}

class WordReader {
public:
    WordReader(std::span<const std::string_view> words, Command command) : words_(words), command_(command) {}

    Translation read() && {
        read_words();
        refuse_old_pools(line_);
        return std::move(line_);
    }

private:
    void read_words() {
        while (!words_.empty()) {
            const std::string_view word = take();
            if (is_flag(word))
                read_flag(word);
            else
                read_operand(word);
        }
    }

    std::string_view take() {
        std::string_view word = words_.front();
        words_ = words_.subspan(1);
        // A start script that was saved on Windows leaves this on its last word.
        if (word.ends_with('\r')) word.remove_suffix(1);
        return word;
    }

    bool number_follows() const { return !words_.empty() && is_numeric(trimmed(words_.front())); }

    bool pci_address_follows() const {
        const std::string_view word = words_.empty() ? "" : trimmed(words_.front());
        return word.find(':') != std::string_view::npos &&
               word.find_first_not_of("0123456789abcdefABCDEF:.,") == std::string_view::npos;
    }

    void read_operand(std::string_view word) {
        if (word.empty()) return;  // An empty variable of a script, in quotes.
        if ((command_ == Command::hash || command_ == Command::verify) && !line_.operand) {
            line_.operand = word;
            return;
        }
        // The word may be a URL with its login, or the rest of a password that lacked quotes.
        const bool may_be_secret = word.find('@') != std::string_view::npos || last_value_was_secret();
        throw InputError("{} belongs to no option{}", may_be_secret ? "a word" : quote(word),
                         line_.flag.empty() ? "" : fmt::format(" (it comes after {})", printable(line_.flag)));
    }

    bool last_value_was_secret() const {
        if (line_.arguments.empty()) return false;
        const Option& last = *line_.arguments.back().option;
        return last.value == "PASS" || last.value == "TOKEN" || last.value == "URL" || last.value == "USER";
    }

    void read_flag(std::string_view word) {
        std::string_view flag = word.substr(0, word.find('='));
        std::optional<std::string> value;
        if (takes_of(flag)) {
            if (flag.size() < word.size()) value = word.substr(flag.size() + 1);
        } else if (takes_of(flag.substr(0, 2)).value_or(Takes::nothing) != Takes::nothing &&
                   !takes_of(fmt::format("-{}", flag))) {
            flag = word.substr(0, 2);
            value = word.substr(2);
        } else {
            refuse_unknown_flag(flag);
        }
        line_.flag = flag;
        try {
            translate(flag, read_value(*takes_of(flag), std::move(value)));
        } catch (const InputError& error) {
            throw InputError("{}: {}", printable(flag), error.what());
        }
    }

    std::string read_value(Takes takes, std::optional<std::string> value) {
        if (takes == Takes::nothing && value) throw InputError("it takes no value");
        if (!value && (takes == Takes::value || takes == Takes::numbers)) {
            // Where an empty variable of a script left the value out, the next option must not become a wallet.
            if (words_.empty() || is_known_flag(words_.front())) throw InputError("its value is missing");
            value = take();
        }
        if (!value && takes == Takes::optional_number && number_follows()) value = take();
        if (!value && takes == Takes::optional_word && !words_.empty() && !is_flag(words_.front())) value = take();
        while (takes == Takes::numbers && (number_follows() || pci_address_follows())) {
            if (!value->ends_with(',')) *value += ',';
            *value += take();
        }
        // The one flag that takes two words: Genoil's "single DEVICE".
        if (line_.flag == "--dag-load-mode" && value == "single" && number_follows()) take();
        return value.value_or("");
    }

    void translate(std::string_view flag, std::string_view value) {
        if (flag == "--options-file")
            read_file(value);
        else if (const ForeignFlag* foreign = find_foreign_flag(flag))
            foreign->translate(line_, value);
        else
            line_.add(flag, value);
    }

    /// Each line is a word, or an option with its value. No shell reads them, and other users cannot.
    void read_file(std::string_view path) {
        if (std::exchange(is_in_file_, true)) throw InputError("one such file cannot name another");
        const std::string text = read_settings_file(path);
        std::vector<std::string_view> words;
        for (const std::string_view line : split(without_byte_order_mark(text), '\n')) {
            const std::string_view word = trimmed(line);
            const std::string_view flag = word.substr(0, word.find_first_of(" \t"));
            if (flag != word && is_flag(flag) && takes_of(flag))
                words.insert(words.end(), {flag, trimmed(word.substr(flag.size()))});
            else
                words.push_back(word);
        }
        const auto rest = std::exchange(words_, words);
        read_words();
        words_ = rest;
        is_in_file_ = false;
    }

    std::span<const std::string_view> words_;
    bool is_in_file_ = false;
    Command command_;
    Translation line_;
};

}  // namespace

Translation translate_words(std::span<const std::string_view> words, Command command) {
    return WordReader(words, command).read();
}

}  // namespace adit::config
