#include "cli/process.hpp"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <mutex>
#include <optional>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace adit::cli {
namespace {

engine::Seconds processor_time() {
    return engine::Seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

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

}  // namespace

void fill_standard_streams() {
    // Each is opened the wrong way round, so that using it still fails.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

struct Interruption::State {
    void wait(const sigset_t& signals, std::optional<TerminalWatch>& terminal) {
        constexpr timespec between_looks{.tv_sec = 0, .tv_nsec = 250'000'000};
        while (!terminal || !terminal->is_closed()) {
            const int signal = sigtimedwait(&signals, nullptr, &between_looks);
            if (signal == SIGINT || signal == SIGTERM) return;
            if (signal != SIGHUP) continue;
            terminal->saw_hangup_signal();
            const std::scoped_lock lock(mutex);
            if (on_hangup) on_hangup();
        }
    }

    std::stop_source source;
    std::mutex mutex;
    std::function<void()> on_hangup;
};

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
        state->wait(signals, terminal);
        // The token's callbacks may wait for a thread that is stuck, so they do not run on this one.
        std::thread([state] { state->source.request_stop(); }).detach();
        std::this_thread::sleep_for(std::chrono::milliseconds(1500));
        std::_Exit(forced_status);
    }).detach();
}

Interruption::~Interruption() {
    on_hangup(nullptr);
}

std::stop_token Interruption::token() const {
    return state_->source.get_token();
}

void Interruption::on_hangup(std::function<void()> action) {
    const std::scoped_lock lock(state_->mutex);
    state_->on_hangup = std::move(action);
}

std::filesystem::path program_directory() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

CpuShare::CpuShare() : start_(engine::now()), used_at_start_(processor_time()) {}

double CpuShare::so_far() const {
    return (processor_time() - used_at_start_) / (engine::now() - start_);
}

}  // namespace adit::cli
