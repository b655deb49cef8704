#include "os/signals.hpp"

#include <cerrno>
#include <csignal>
#include <optional>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "os/interruption_state.hpp"

namespace adit::os {
namespace {

bool has_controlling_terminal() {
    const int terminal = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (terminal >= 0) close(terminal);
    // Any other failure, such as a lack of descriptors, says nothing of the terminal.
    return terminal >= 0 || (errno != ENXIO && errno != EIO && errno != ENOENT);
}

/// Tells when the terminal that a process was started from has been closed.
class TerminalWatch {
public:
    void saw_hangup_signal() { was_signalled_ = true; }

    /// A terminal may send SIGHUP before it closes, or send none, so this is asked again and again. A process whose
    /// output goes elsewhere is only ended by one that does send it, and not under nohup, as any other would be.
    bool is_closed() const {
        pollfd output{STDOUT_FILENO, 0, 0};
        if (shows_output_ && poll(&output, 1, 0) > 0) return true;
        return was_signalled_ && depends_on_terminal_ && !has_controlling_terminal();
    }

private:
    static bool is_under_nohup() {
        struct sigaction action{};
        return sigaction(SIGHUP, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
    }

    bool shows_output_ = isatty(STDOUT_FILENO) != 0;
    bool depends_on_terminal_ = !is_under_nohup() && has_controlling_terminal();
    bool was_signalled_ = false;
};

void wait_for_interruption(const sigset_t& signals, std::optional<TerminalWatch>& terminal,
                           const std::function<void()>& on_hangup) {
    constexpr timespec between_looks{.tv_sec = 0, .tv_nsec = 250'000'000};
    while (!terminal || !terminal->is_closed()) {
        const int signal = sigtimedwait(&signals, nullptr, &between_looks);
        if (signal == SIGINT || signal == SIGTERM) return;
        if (signal != SIGHUP) continue;
        terminal->saw_hangup_signal();
        on_hangup();
    }
}

}  // namespace

std::thread thread_without_signals(std::function<void()> task) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const auto restore = [](const sigset_t* mask) { pthread_sigmask(SIG_SETMASK, mask, nullptr); };
    const std::unique_ptr<sigset_t, decltype(restore)> guard(&before, restore);
    return std::thread(std::move(task));
}

Interruption::Interruption(int forced_status, bool heeds_hangup) : state_(std::make_shared<State>()) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    if (heeds_hangup) sigaddset(&signals, SIGHUP);
    // Later threads inherit the mask, so no handler that a driver installs ever sees these signals.
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);

    std::optional<TerminalWatch> terminal;
    if (heeds_hangup) terminal.emplace();
    std::thread([=, state = state_]() mutable {
        wait_for_interruption(signals, terminal, [&] { state->hang_up(); });
        state->interrupt(forced_status);
    }).detach();
}

}  // namespace adit::os
