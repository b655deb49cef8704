#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"

namespace adit::net {

/// Cuts a stream into lines, in bounded memory.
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
    std::string partial_;
    bool skipping_ = false;
};

}  // namespace adit::net
