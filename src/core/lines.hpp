#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"

namespace adit {

struct Line {
    u64 number = 0;         ///< From 1, with blank lines counted.
    std::string text;       ///< Without its ending.
    bool too_long = false;  ///< Given as soon as the limit is passed, with no text. The rest is skipped.
};

/// Cuts a stream into lines, in bounded memory.
class LineSplitter {
public:
    enum class Ends {
        at_line_feed,
        also_with_object,  ///< A line that opens a JSON object ends where that does, since some peers send no line end.
    };

    LineSplitter(size_t max_line_bytes, Ends ends) : max_line_bytes_(max_line_bytes), ends_(ends) {}

    /// The lines that `bytes` completes. Blank ones are left out.
    std::vector<Line> feed(std::string_view bytes);

private:
    /// The line that is under way.
    struct Partial {
        std::string text;
        bool is_skipped = false;
        size_t depth = 0;
        bool is_in_string = false;
        bool is_escaped = false;
    };

    /// How many of the next bytes of the line come before the end of its object, the last brace included.
    size_t find_object_end(std::string_view piece);

    size_t max_line_bytes_;
    Ends ends_;
    Partial partial_;
    u64 number_ = 1;
};

}  // namespace adit
