#pragma once

#include <functional>

#include "config/translation.hpp"

namespace adit::config {

/// Which of the words after a flag belong to it. Several become one list with commas.
enum class Takes {
    nothing,
    value,
    optional_number,
    optional_switch,  ///< on, off, true, false, 1 or 0.
    optional_word,
    numbers,  ///< A word, and all numbers and PCI addresses after it.
    words,    ///< All up to the next flag, and at least one.
    anything,
};

using Translate = std::function<void(Translation&, std::string_view value)>;

/// Flags of other miners that mean one thing to adit.
struct ForeignFlag {
    std::string_view names;  ///< Separated by blanks. One that ends in * stands for all others that begin so.
    Takes takes;
    Translate translate;                        ///< Throws InputError to refuse.
    std::function<bool(const Clues&)> applies;  ///< Such a row goes before others of its name. Null for any line.
};

std::span<const ForeignFlag> foreign_flags();

/// Null if there is none. It goes before an own option of the same name, whose syntax it widens.
const ForeignFlag* find_foreign_flag(std::string_view name, const Clues& clues);

// The rows of foreign_flags().
std::vector<ForeignFlag> open_miner_flags();
std::vector<ForeignFlag> closed_miner_flags();
std::vector<ForeignFlag> unused_flags();

// What rows often do.
Translate same_as(std::string_view name, std::optional<Backend> backend = std::nullopt);
/// Adds options without values, separated by blanks, according to the switch.
Translate switch_for(std::string_view if_on, std::string_view if_off);
Translate command_for(Command command);
Translate ignored(std::string_view advice = {});
Translate refused(std::string_view advice);

inline constexpr std::string_view intensity_advice =
    "adit tunes itself; --smooth keeps a desktop usable, and --power-limit saves power";

bool is_number(std::string_view text);

}  // namespace adit::config
