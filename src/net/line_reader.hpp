#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"

namespace adit::net {

/// Cuts a stream of JSON messages into lines, in bounded memory. A line that opens an object also ends where the object
/// does, since some peers send no line end.
class LineReader {
public:
    /// Far above the longest job, which is about 1 KiB.
    static constexpr size_t max_line_bytes = 64_KiB;

    struct Line {
        std::string text;       ///< Without its ending.
        bool too_long = false;  ///< Given as soon as the limit is passed, with no text. The rest is skipped.
    };

    /// The lines that `bytes` completes. Blank ones are left out.
    std::vector<Line> feed(std::string_view bytes);

private:
    /// Gives true if `byte` closes the object that began the line.
    bool follow_json(char byte);
    void end_line(std::vector<Line>& lines);

    std::string partial_;
    size_t depth_ = 0;
    bool is_in_string_ = false;
    bool is_escaped_ = false;
    bool skipping_ = false;
};

}  // namespace adit::net
