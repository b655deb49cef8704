#include "os/keyboard.hpp"

#include <array>
#include <optional>
#include <thread>

#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace adit::os {

struct Keyboard::State {
    static bool is_in_foreground() { return tcgetpgrp(STDIN_FILENO) == getpgrp(); }

    /// A shell puts its own mode back when it stops a job, so this is done again and again.
    bool take_terminal() {
        termios mode{};
        if (!is_in_foreground() || tcgetattr(STDIN_FILENO, &mode) != 0) return false;
        if (before && (mode.c_lflag & ICANON) == 0) return true;
        before = mode;
        mode.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
        mode.c_cc[VMIN] = mode.c_cc[VTIME] = 0;
        mode.c_cc[VQUIT] = _POSIX_VDISABLE;  // It would end the process with nothing put back.
        return tcsetattr(STDIN_FILENO, TCSANOW, &mode) == 0;
    }

    std::optional<termios> before;
};

bool Keyboard::is_present() {
    return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
}

Keyboard::Keyboard() : state_(std::make_unique<State>()) {}

Keyboard::~Keyboard() {
    if (state_->before && State::is_in_foreground()) tcsetattr(STDIN_FILENO, TCSANOW, &*state_->before);
}

std::string Keyboard::read(std::chrono::milliseconds time) {
    if (state_->take_terminal()) {
        pollfd input{STDIN_FILENO, POLLIN, 0};
        if (poll(&input, 1, static_cast<int>(time.count())) == 0) return {};
        std::array<char, 256> bytes{};
        const ssize_t count = state_->take_terminal() ? ::read(STDIN_FILENO, bytes.data(), bytes.size()) : 0;
        if (count > 0) {
            // A function key sends an escape, and then letters and digits.
            const std::string keys(bytes.data(), count);
            return keys.substr(0, keys.find('\x1b'));
        }
    }
    std::this_thread::sleep_for(time);
    return {};
}

}  // namespace adit::os
