#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace adit {

/// Outside text made safe for a terminal or a log: at most `limit` bytes of it, with all but printable ASCII as \xNN.
std::string printable(std::string_view text, size_t limit = 200);

/// The printable start of `text` in quotes, for naming a bad value in a message.
std::string quote(std::string_view text);

/// Without the blanks and line ends around it.
std::string_view trimmed(std::string_view text);

/// ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// Only its ASCII letters, in lower case, and digits: what stays the same however people spell a name.
std::string folded(std::string_view text);

/// Whether `text` holds one of `phrases`, both folded.
bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases);

/// A printable form of a pool's id that is short, and keeps the ends at which such ids differ.
std::string short_id(std::string_view id);

/// The candidate that `word` is most likely a mistyping of, or an empty view when none is near.
std::string_view closest(std::string_view word, std::span<const std::string_view> candidates);

/// "1 share", "2 shares"
std::string counted(u64 count, std::string_view noun);

/// "4.12 GiB"
std::string format_size(u64 bytes);

/// "495.2 MH/s"
std::string format_rate(double hashes_per_second);

/// "4.295 G"
std::string format_count(double count);

}  // namespace adit
