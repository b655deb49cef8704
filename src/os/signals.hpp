#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <thread>

namespace adit::os {

/// Starts a thread that no signal reaches. A reader that has gone, or a limit on a file's size, is then an error of its
/// writes and not the end of the process.
std::thread thread_without_signals(std::function<void()> task);

/// Hears the signals, on a thread of its own. Make it before any thread is started but those of the log.
class Interruption {
public:
    /// A process that is still there 1.5 s after token() has fired, because a driver's compiler cannot be interrupted,
    /// is ended with `forced_status`. With `heeds_hangup`, SIGHUP does not end the process at once.
    Interruption(int forced_status, bool heeds_hangup);
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    /// Fires on Ctrl-C or SIGTERM; and with `heeds_hangup` when the process's terminal is closed. On Windows it fires
    /// on Ctrl-C and Ctrl-Break, when the window is closed, and when the system shuts down.
    std::stop_token token() const;

    /// `action` is called at each SIGHUP, until it is replaced. It may be null. Windows has no such signal.
    void on_hangup(std::function<void()> action);

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace adit::os
