#pragma once

#include "config/foreign_flags.hpp"

namespace adit::config {

/// Turns the words after the command into adit's own options. A flag may be followed by its value as the next word,
/// after `=`, or, if it is one letter, at once. The files of --options-file go into `origin`. Throws InputError.
Translation translate_words(std::span<const std::string_view> words, Command command, Origin& origin);

}  // namespace adit::config
