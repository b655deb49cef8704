#include "core/lines.hpp"

#include <utility>

namespace adit {

std::vector<Line> LineSplitter::feed(std::string_view bytes) {
    std::vector<Line> lines;
    while (!bytes.empty()) {
        const size_t line_feed = bytes.find('\n');
        const size_t end = std::min(line_feed, find_object_end(bytes.substr(0, line_feed)));
        const std::string_view piece = bytes.substr(0, end);
        if (!partial_.is_skipped && partial_.text.size() + piece.size() > max_line_bytes_) {
            lines.push_back({.number = number_, .too_long = true});
            partial_ = {.is_skipped = true};
        }
        if (!partial_.is_skipped) partial_.text += piece;
        if (end == std::string_view::npos) break;

        std::string text = std::exchange(partial_, {}).text;
        text.erase(text.find_last_not_of(" \t\r") + 1);
        if (!text.empty()) lines.push_back({.number = number_, .text = std::move(text)});
        number_ += end == line_feed ? 1 : 0;
        bytes.remove_prefix(end == line_feed ? end + 1 : end);
    }
    return lines;
}

size_t LineSplitter::find_object_end(std::string_view piece) {
    const bool is_object = partial_.text.empty() ? piece.starts_with('{') : partial_.text.starts_with('{');
    if (ends_ != Ends::also_with_object || partial_.is_skipped || !is_object) return std::string_view::npos;
    for (size_t i = 0; i < piece.size(); ++i) {
        if (std::exchange(partial_.is_escaped, false)) continue;
        partial_.is_in_string ^= piece[i] == '"';
        partial_.is_escaped = partial_.is_in_string && piece[i] == '\\';
        if (partial_.is_in_string) continue;
        if (piece[i] == '{') ++partial_.depth;
        if (piece[i] == '}' && --partial_.depth == 0) return i + 1;
    }
    return std::string_view::npos;
}

}  // namespace adit
