#include "jsonl/input.hpp"

#include <algorithm>
#include <system_error>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::jsonl {
namespace {

template <class Action>
auto blaming_file(const std::string& path, const Action& action) {
    try {
        return action();
    } catch (const std::system_error& error) {
        throw InputError("cannot read {}: {}", path == "-" ? "standard input" : quote(path), error.code().message());
    }
}

}  // namespace

LineInput::LineInput(const std::string& path, std::stop_token stop)
    : path_(path),
      stop_(std::move(stop)),
      file_(path == "-" ? os::File::standard_input() : blaming_file(path, [&] { return os::File::to_read(path); })) {}

std::optional<Line> LineInput::next(std::optional<std::chrono::steady_clock::time_point> deadline) {
    while (lines_.empty()) {
        if (is_at_end_ || !wait_for_input(deadline)) return std::nullopt;
        read_more();
    }
    Line line = std::move(lines_.front());
    lines_.pop_front();
    return line;
}

bool LineInput::wait_for_input(std::optional<std::chrono::steady_clock::time_point> deadline) const {
    using std::chrono::milliseconds;
    // The wait is cut into pieces only so that Ctrl-C is seen.
    constexpr milliseconds piece(200);
    while (true) {
        throw_if_stopped(stop_);
        const milliseconds left =
            deadline ? std::chrono::ceil<milliseconds>(*deadline - std::chrono::steady_clock::now()) : piece;
        if (file_.awaits_reading(std::clamp(left, milliseconds(0), piece))) return true;
        if (left.count() <= 0) return false;
    }
}

void LineInput::read_more() {
    std::string bytes(64_KiB, '\0');
    const std::optional<size_t> count = blaming_file(path_, [&] { return file_.read(bytes); });
    is_at_end_ = !count;
    std::ranges::move(splitter_.feed(count ? std::string_view(bytes).substr(0, *count) : "\n"),
                      std::back_inserter(lines_));
}

}  // namespace adit::jsonl
