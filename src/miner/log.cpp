#include "miner/log.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "os/process.hpp"

namespace adit::miner {
namespace {

/// Room for a compiler's complaint about a kernel.
constexpr size_t max_log_line_bytes = 4000;

constexpr std::string_view erase_line = "\r\x1b[K";

}  // namespace

Log::Log(os::File stream, const Settings& settings)
    : is_verbose_(settings.verbose), has_colour_(settings.colour && stream.shows_colour()), stream_(std::move(stream)) {
    if (settings.log_file.empty()) return;
    std::error_code told_by_opening;
    std::filesystem::create_directory(std::filesystem::path(settings.log_file).parent_path(), told_by_opening);
    file_.emplace(settings.log_file);
}

void Log::end_with(std::string_view error) {
    write_to_file(error);
    drain();
    LogWriter(os::File::standard_error()).write(error_line(error));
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
    if (file_) file_->write(fmt::format("{}  {}\n", os::local_time("%F %T"), printable(text, max_log_line_bytes)));
}

void Log::say_table(std::span<const std::string> lines) {
    const std::scoped_lock lock(mutex_);
    for (const std::string& line : lines) write_locked(&line == lines.data() ? Tone::strong : Tone::plain, line);
}

void Log::set_footer(std::string_view text) {
    // A line that wrapped could not be erased, so wrapping is off while it is drawn.
    replace_footer(fmt::format("\x1b[?7l{}\x1b[?7h", printable(text)));
}

void Log::replace_footer(const std::string& footer) {
    const std::scoped_lock lock(mutex_);
    if (has_footer() && std::exchange(footer_, footer) != footer) stream_.write(std::string(erase_line) + footer);
}

void Log::write(Tone tone, std::string_view text) {
    const std::scoped_lock lock(mutex_);
    write_locked(tone, text);
}

void Log::write_locked(Tone tone, std::string_view text) {
    constexpr std::array styles{"2", "0", "1", "32", "33"};
    const std::string time = os::local_time("%T");
    const std::string safe = printable(text, max_log_line_bytes);
    stream_.write(has_colour_
                      ? fmt::format("{}\x1b[2m{}\x1b[0m  \x1b[{}m{}\x1b[0m\n{}", footer_.empty() ? "" : erase_line,
                                    time, styles.at(static_cast<size_t>(tone)), safe, footer_)
                      : fmt::format("{}  {}\n", time, safe));
    write_to_file(text);
}

std::string error_line(std::string_view cause) {
    return fmt::format("adit: {}\n", printable(cause, max_log_line_bytes));
}

}  // namespace adit::miner
