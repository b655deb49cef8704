#include "core/text.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

namespace adit {
namespace {

/// An edit adds, drops or replaces a letter, or swaps two neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<size_t>> edits(a.size() + 1, std::vector<size_t>(b.size() + 1));
    std::iota(edits[0].begin(), edits[0].end(), 0);
    for (size_t i = 1; i <= a.size(); ++i) {
        edits[i][0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t replaced = edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            edits[i][j] = std::min({replaced, edits[i - 1][j] + 1, edits[i][j - 1] + 1});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits.back().back();
}

/// Four significant digits, then the metric prefix joined to `unit`.
std::string with_prefix(double value, std::string_view unit) {
    constexpr std::array prefixes{"", "k", "M", "G", "T", "P", "E"};
    size_t power = 0;
    for (; value >= 999.95 && power + 1 < prefixes.size(); ++power) value /= 1000;
    if (power == 0 && unit.empty()) return fmt::format("{:.4g}", value);
    return fmt::format("{:.4g} {}{}", value, prefixes[power], unit);
}

}  // namespace

std::string printable(std::string_view text, size_t limit) {
    std::string safe;
    for (const char letter : text.substr(0, limit)) {
        if (letter >= ' ' && letter <= '~')
            safe += letter;
        else
            safe += fmt::format("\\x{:02x}", static_cast<u8>(letter));
    }
    if (text.size() > limit) safe += "...";
    return safe;
}

std::string quote(std::string_view text) {
    return fmt::format("'{}'", printable(text, 80));
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

std::string folded(std::string_view text) {
    std::string kept = lower_case(text);
    std::erase_if(kept, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return kept;
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
    const std::string whole = folded(text);
    return std::ranges::any_of(
        phrases, [&](std::string_view phrase) { return whole.find(folded(phrase)) != std::string::npos; });
}

std::string short_id(std::string_view id) {
    constexpr size_t room = 16;
    if (id.size() <= room) return printable(id);
    const std::string_view digits = id.substr(std::min(id.find_first_not_of("0x"), id.size() - 1));
    if (digits.size() <= room) return "..." + printable(digits.size() < 8 ? id.substr(id.size() - 8) : digits);
    return printable(digits.substr(0, room / 2)) + "..." + printable(id.substr(id.size() - room / 2));
}

std::string_view closest(std::string_view word, std::span<const std::string_view> candidates) {
    const std::string start = lower_case(word.substr(0, 64));
    std::string_view best;
    size_t best_distance = std::clamp<size_t>(start.size() / 3, 1, 3) + 1;
    for (const std::string_view candidate : candidates) {
        const size_t distance = edit_distance(start, lower_case(candidate));
        if (distance < best_distance) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string counted(u64 count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string format_size(u64 bytes) {
    if (bytes >= 1_GiB) return fmt::format("{:.2f} GiB", static_cast<double>(bytes) / 1_GiB);
    if (bytes >= 1_MiB) return fmt::format("{:.4g} MiB", static_cast<double>(bytes) / 1_MiB);
    return fmt::format("{:.4g} KiB", static_cast<double>(bytes) / 1_KiB);
}

std::string format_rate(double hashes_per_second) {
    return with_prefix(hashes_per_second, "H/s");
}

std::string format_count(double count) {
    return with_prefix(count, "");
}

}  // namespace adit
