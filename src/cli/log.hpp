#pragma once

#include <cstdio>
#include <fstream>
#include <mutex>

#include <fmt/core.h>

#include "cli/settings.hpp"

namespace adit::cli {

enum class Tone { detail, plain, strong, good, warning };

/// Lines with the time of day, on a stream and perhaps in a file. Any thread may call it.
class Log {
public:
    /// Throws InputError if the settings' log file cannot be opened.
    Log(std::FILE* stream, const Settings& settings);

    /// A detail is written only with --verbose. Nothing in the text can break the line or steer a terminal.
    template <class... Args>
    void say(Tone tone, fmt::format_string<Args...> format, Args&&... args) {
        if (tone != Tone::detail || is_verbose_) write(tone, fmt::format(format, std::forward<Args>(args)...));
    }

    /// For the error that ends the run, which standard error gets anyway.
    void record_in_file(std::string_view text);

private:
    void write(Tone tone, std::string_view text);

    std::FILE* stream_;
    bool is_verbose_;
    bool has_colour_;
    std::mutex mutex_;
    std::ofstream file_;
};

/// Passes a searcher's notes to a verbose log.
class DetailReporter final : public Reporter {
public:
    explicit DetailReporter(Log& log) : log_(log) {}

    void note(std::string_view text) override { log_.say(Tone::detail, "{}", text); }

private:
    Log& log_;
};

/// Writes a result to standard output at once. Throws Error if that fails, as on a full disk.
void print(std::string_view text);

/// "1 share", "2 shares"
std::string counted(u64 count, std::string_view noun);

}  // namespace adit::cli
