#pragma once

#include <chrono>
#include <optional>
#include <stop_token>
#include <string>

#include "core/bytes.hpp"

namespace adit::cli {

/// Reads a file, a pipe or a terminal line by line in bounded memory, and knows whether a line is at hand.
class LineReader {
public:
    /// Eight times the longest input in hex.
    static constexpr size_t max_line_bytes = 1_MiB;

    struct Line {
        u64 number = 0;
        std::string text;  ///< Empty if it was too long.
        bool is_too_long = false;
    };

    /// Standard input for "-". Throws InputError if the file cannot be read.
    LineReader(const std::string& path, std::stop_token stop);
    LineReader(const LineReader&) = delete;
    LineReader& operator=(const LineReader&) = delete;
    ~LineReader();

    /// Nothing at the end of the input, or if no whole line has come by `deadline`. Throws Cancelled if `stop` fires.
    std::optional<Line> next(std::optional<std::chrono::steady_clock::time_point> deadline = std::nullopt);

private:
    bool wait_for_input(std::optional<std::chrono::steady_clock::time_point> deadline) const;
    void read_more();
    [[noreturn]] void fail() const;

    std::string path_;
    std::stop_token stop_;
    int descriptor_;
    std::string buffer_;
    size_t start_ = 0;    ///< Of the next line in the buffer.
    size_t scanned_ = 0;  ///< Up to here that line has no end.
    bool is_overflowing_ = false;
    bool is_at_end_ = false;
    u64 lines_ = 0;
};

}  // namespace adit::cli
