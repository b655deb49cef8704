#include "os/file.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "os/process.hpp"

namespace adit::os {

struct File::State {
    explicit State(int opened) : descriptor(opened) {
        if (descriptor < 0) throw std::system_error(errno, std::generic_category());
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (descriptor > STDERR_FILENO) close(descriptor);
    }

    int descriptor;
};

File File::standard_input() {
    return File(std::make_shared<State>(STDIN_FILENO));
}

File File::standard_output() {
    return File(std::make_shared<State>(STDOUT_FILENO));
}

File File::standard_error() {
    return File(std::make_shared<State>(STDERR_FILENO));
}

File File::to_read(const std::string& path) {
    return File(std::make_shared<State>(open(path.c_str(), O_RDONLY | O_CLOEXEC)));
}

File File::to_append(const std::string& path) {
    return File(std::make_shared<State>(
        open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666)));
}

bool File::awaits_reading(std::chrono::milliseconds time) const {
    pollfd input{state_->descriptor, POLLIN, 0};
    return poll(&input, 1, static_cast<int>(time.count())) > 0;
}

std::optional<size_t> File::read(std::span<char> bytes) const {
    const ssize_t count = ::read(state_->descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) throw std::system_error(errno, std::generic_category());
    return count == 0 ? std::nullopt : std::optional<size_t>(std::max<ssize_t>(count, 0));
}

void File::write_or_throw(std::string_view text) const {
    while (!text.empty()) {
        const ssize_t written = ::write(state_->descriptor, text.data(), text.size());
        if (written < 0 && errno != EINTR && errno != EAGAIN) throw std::system_error(errno, std::generic_category());
        if (pollfd room{state_->descriptor, POLLOUT, 0}; written < 0)
            poll(&room, 1, -1);
        else
            text.remove_prefix(written);
    }
}

bool File::shows_colour() const {
    return isatty(state_->descriptor) != 0 && environment("NO_COLOR").value_or("").empty() &&
           environment("TERM") != "dumb";
}

}  // namespace adit::os
