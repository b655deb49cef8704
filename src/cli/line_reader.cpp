#include "cli/line_reader.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::cli {

LineReader::LineReader(const std::string& path, std::stop_token stop)
    : path_(path),
      stop_(std::move(stop)),
      descriptor_(path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail();
}

LineReader::~LineReader() {
    if (descriptor_ != STDIN_FILENO) close(descriptor_);
}

std::optional<LineReader::Line> LineReader::next(std::optional<std::chrono::steady_clock::time_point> deadline) {
    size_t end = 0;
    while ((end = buffer_.find('\n', scanned_)) == std::string::npos) {
        is_overflowing_ = is_overflowing_ || buffer_.size() - start_ > max_line_bytes;
        buffer_.erase(0, is_overflowing_ ? buffer_.size() : start_);
        start_ = 0;
        scanned_ = buffer_.size();
        if (is_at_end_ || !wait_for_input(deadline)) return std::nullopt;
        read_more();
    }
    Line line{.number = ++lines_, .is_too_long = is_overflowing_ || end - start_ > max_line_bytes};
    if (!line.is_too_long) line.text = buffer_.substr(start_, end - start_);
    start_ = scanned_ = end + 1;
    is_overflowing_ = false;
    return line;
}

bool LineReader::wait_for_input(std::optional<std::chrono::steady_clock::time_point> deadline) const {
    using std::chrono::milliseconds;
    // The wait is cut into pieces only so that Ctrl-C is seen.
    constexpr milliseconds piece(200);
    while (true) {
        throw_if_stopped(stop_);
        const milliseconds left =
            deadline ? std::chrono::ceil<milliseconds>(*deadline - std::chrono::steady_clock::now()) : piece;
        pollfd input{.fd = descriptor_, .events = POLLIN};
        if (poll(&input, 1, static_cast<int>(std::clamp(left, milliseconds(0), piece).count())) > 0) return true;
        if (left.count() <= 0) return false;
    }
}

void LineReader::read_more() {
    const size_t kept = buffer_.size();
    buffer_.resize(kept + 64_KiB);
    const ssize_t count = read(descriptor_, buffer_.data() + kept, 64_KiB);
    if (count < 0 && errno != EINTR && errno != EAGAIN) fail();
    buffer_.resize(kept + std::max<ssize_t>(count, 0));
    is_at_end_ = count == 0;
    if (is_at_end_ && (kept > 0 || is_overflowing_)) buffer_ += '\n';
}

void LineReader::fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw InputError("cannot read {}: {}", path_ == "-" ? "standard input" : quote(path_), cause);
}

}  // namespace adit::cli
