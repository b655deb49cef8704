#include "cli/log.hpp"

#include <cerrno>
#include <cstdlib>
#include <ctime>

#include <unistd.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::cli {
namespace {

/// Room for a compiler's complaint about a kernel.
constexpr size_t max_log_line_bytes = 4000;

bool shows_colour(std::FILE* stream) {
    const auto variable = [](const char* name) {
        const char* const value = std::getenv(name);
        return std::string_view(value != nullptr ? value : "");
    };
    return isatty(fileno(stream)) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

std::string local_time(const char* format) {
    const std::time_t time = std::time(nullptr);
    std::tm parts{};
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, localtime_r(&time, &parts))};
}

}  // namespace

Log::Log(std::FILE* stream, const Settings& settings)
    : is_verbose_(settings.verbose), has_colour_(settings.colour && shows_colour(stream)), stream_(fileno(stream)) {
    if (!settings.log_file.empty() && !settings.dry_run) file_.emplace(settings.log_file);
}

void Log::end_with(std::string_view error) {
    write_to_file(error);
    drain();
    LogWriter(STDERR_FILENO).write(error_line(error));
}

void Log::reopen_file() {
    if (file_) file_->reopen();
}

void Log::drain() {
    if (file_) file_->drain();
    stream_.drain();
}

u64 Log::dropped_lines() const {
    return stream_.dropped_lines() + (file_ ? file_->dropped_lines() : 0);
}

void Log::write_to_file(std::string_view text) {
    if (file_) file_->write(fmt::format("{}  {}\n", local_time("%F %T"), printable(text, max_log_line_bytes)));
}

void Log::write(Tone tone, std::string_view text) {
    constexpr std::array styles{"2", "0", "1", "32", "33"};
    const std::string time = local_time("%T");
    const std::string safe = printable(text, max_log_line_bytes);
    stream_.write(has_colour_ ? fmt::format("\x1b[2m{}\x1b[0m  \x1b[{}m{}\x1b[0m\n", time,
                                            styles.at(static_cast<size_t>(tone)), safe)
                              : fmt::format("{}  {}\n", time, safe));
    write_to_file(text);
}

std::string error_line(std::string_view cause) {
    return fmt::format("adit: {}\n", printable(cause, max_log_line_bytes));
}

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw Error("cannot write to standard output: {}", std::generic_category().message(errno));
}

std::string counted(u64 count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace adit::cli
