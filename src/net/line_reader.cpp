#include "net/line_reader.hpp"

#include <utility>

namespace adit::net {

std::vector<LineReader::Line> LineReader::feed(std::string_view bytes) {
    std::vector<Line> lines;
    for (const char byte : bytes) {
        if (byte == '\n') {
            end_line(lines);
        } else if (partial_.size() == max_line_bytes) {
            lines.push_back({.too_long = true});
            partial_.clear();
            skipping_ = true;
        } else if (!skipping_) {
            partial_ += byte;
            if (follow_json(byte)) end_line(lines);
        }
    }
    return lines;
}

bool LineReader::follow_json(char byte) {
    if (!partial_.starts_with('{') || std::exchange(is_escaped_, false)) return false;
    is_in_string_ ^= byte == '"';
    is_escaped_ = is_in_string_ && byte == '\\';
    if (is_in_string_) return false;
    if (byte == '{') ++depth_;
    return byte == '}' && --depth_ == 0;
}

void LineReader::end_line(std::vector<Line>& lines) {
    partial_.erase(partial_.find_last_not_of(" \t\r") + 1);
    if (!partial_.empty()) lines.push_back({.text = std::move(partial_)});
    *this = {};
}

}  // namespace adit::net
