#pragma once

#include <mutex>
#include <optional>
#include <span>

#include <fmt/core.h>

#include "miner/log_writer.hpp"
#include "miner/settings.hpp"

namespace adit::miner {

enum class Tone { detail, plain, strong, good, warning };

/// Lines with the time of day, on a stream and perhaps in a file. Any thread may call it, and never waits for either.
class Log {
public:
    /// Throws InputError if the settings' log file cannot be opened.
    Log(os::File stream, const Settings& settings);

    /// A detail is written only with --verbose. Nothing in the text can break the line or steer a terminal.
    template <class... Args>
    void say(Tone tone, fmt::format_string<Args...> format, Args&&... args) {
        if (tone != Tone::detail || is_verbose_) write(tone, fmt::format(format, std::forward<Args>(args)...));
    }

    /// No other line comes between them. The first is a heading.
    void say_table(std::span<const std::string> lines);

    /// Whether the stream is a terminal on which a line can be drawn again.
    bool has_footer() const { return has_colour_; }

    /// Keeps this line below all others on such a terminal, and out of the file.
    void set_footer(std::string_view text);
    void remove_footer() { replace_footer({}); }

    /// For the error that ends the run. It goes to the file, and to standard error after all that was said before.
    void end_with(std::string_view error);

    void reopen_file();

    /// Waits until all is written, unless the stream or the file has stalled.
    void drain();

    /// For the stream and the file together.
    u64 dropped_lines() const;

private:
    void write(Tone tone, std::string_view text);
    void replace_footer(const std::string& footer);
    void write_locked(Tone tone, std::string_view text);
    void write_to_file(std::string_view text);

    bool is_verbose_;
    bool has_colour_;
    std::mutex mutex_;  ///< For the footer, and the order of lines.
    std::string footer_;
    LogWriter stream_;
    std::optional<LogWriter> file_;
};

/// Passes a searcher's notes to a verbose log.
class DetailReporter final : public Reporter {
public:
    explicit DetailReporter(Log& log) : log_(log) {}

    void note(std::string_view text) override { log_.say(Tone::detail, "{}", text); }

private:
    Log& log_;
};

/// "adit: " and `cause` as a line that is safe to print.
std::string error_line(std::string_view cause);

}  // namespace adit::miner
