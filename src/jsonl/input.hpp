#pragma once

#include <deque>
#include <stop_token>

#include "core/lines.hpp"
#include "os/file.hpp"

namespace adit::jsonl {

/// The lines of a file, a pipe or a terminal, in bounded memory. It knows whether a line is at hand.
class LineInput {
public:
    /// Eight times the longest input in hex.
    static constexpr size_t max_line_bytes = 1_MiB;

    /// Standard input for "-". Throws InputError if the file cannot be read.
    LineInput(const std::string& path, std::stop_token stop);

    /// Nothing at the end of the input, or if no whole line has come by `deadline`. Throws Cancelled if `stop` fires.
    std::optional<Line> next(std::optional<std::chrono::steady_clock::time_point> deadline = std::nullopt);

private:
    bool wait_for_input(std::optional<std::chrono::steady_clock::time_point> deadline) const;
    void read_more();

    std::string path_;
    std::stop_token stop_;
    os::File file_;
    LineSplitter splitter_{max_line_bytes, LineSplitter::Ends::at_line_feed};
    std::deque<Line> lines_;
    bool is_at_end_ = false;
};

}  // namespace adit::jsonl
