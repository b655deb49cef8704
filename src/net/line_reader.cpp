#include "net/line_reader.hpp"

#include <utility>

namespace adit::net {

std::vector<LineReader::Line> LineReader::feed(std::string_view bytes) {
    std::vector<Line> lines;
    while (!bytes.empty()) {
        const size_t end = bytes.find('\n');
        const std::string_view piece = bytes.substr(0, end);
        if (!skipping_ && partial_.size() + piece.size() > max_line_bytes) {
            lines.push_back({.too_long = true});
            partial_.clear();
            skipping_ = true;
        }
        if (!skipping_) partial_ += piece;
        if (end == std::string_view::npos) break;
        bytes.remove_prefix(end + 1);
        skipping_ = false;
        partial_.erase(partial_.find_last_not_of(" \t\r") + 1);
        if (!partial_.empty()) lines.push_back({.text = std::exchange(partial_, {})});
    }
    return lines;
}

}  // namespace adit::net
