#include "os/file.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "os/process.hpp"

namespace adit::os {

File::File(int descriptor) : descriptor_(descriptor) {
    if (descriptor < 0) throw std::system_error(errno, std::generic_category());
}

File File::standard_input() {
    return File(STDIN_FILENO);
}

File File::standard_output() {
    return File(STDOUT_FILENO);
}

File File::standard_error() {
    return File(STDERR_FILENO);
}

File File::to_read(const std::string& path) {
    return File(open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

File File::to_append(const std::string& path) {
    return File(open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666));
}

File& File::operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
}

File::~File() {
    if (descriptor_ > STDERR_FILENO) close(descriptor_);
}

bool File::awaits_reading(std::chrono::milliseconds time) const {
    pollfd input{descriptor_, POLLIN, 0};
    return poll(&input, 1, static_cast<int>(time.count())) > 0;
}

std::optional<size_t> File::read(std::span<char> bytes) const {
    const ssize_t count = ::read(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) throw std::system_error(errno, std::generic_category());
    return count == 0 ? std::nullopt : std::optional<size_t>(std::max<ssize_t>(count, 0));
}

bool File::write(std::string_view text) const {
    while (!text.empty()) {
        const ssize_t written = ::write(descriptor_, text.data(), text.size());
        if (written < 0 && errno != EINTR && errno != EAGAIN) return false;
        if (pollfd room{descriptor_, POLLOUT, 0}; written < 0)
            poll(&room, 1, -1);
        else
            text.remove_prefix(written);
    }
    return true;
}

bool File::shows_colour() const {
    return isatty(descriptor_) != 0 && environment("NO_COLOR").value_or("").empty() && environment("TERM") != "dumb";
}

void fill_standard_streams() {
    // Each is opened the wrong way round, so that using it still fails.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

}  // namespace adit::os
