#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>

#include "engine/clock.hpp"

// What the commands need of the operating system.
namespace adit::cli {

/// Opens /dev/null in place of a standard stream that is closed, so that no socket takes its number and gets the log.
void fill_standard_streams();

/// Hears the signals, on a thread of its own. Make it before any thread is started but those of the log.
class Interruption {
public:
    /// A process that is still there 1.5 s after token() has fired, because a driver's compiler cannot be interrupted,
    /// is ended with `forced_status`. With `heeds_hangup`, SIGHUP does not end the process at once.
    Interruption(int forced_status, bool heeds_hangup);
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    /// Fires on Ctrl-C or SIGTERM; and with `heeds_hangup` when the process's terminal is closed.
    std::stop_token token() const;

    /// `action` is called at each SIGHUP, until it is replaced. It may be null.
    void on_hangup(std::function<void()> action);

private:
    struct State;
    std::shared_ptr<State> state_;
};

/// Empty if it is not known.
std::filesystem::path program_directory();

/// Measures the processor time of the whole process from its construction on.
class CpuShare {
public:
    CpuShare();

    /// 1 is all of one core.
    double so_far() const;

private:
    engine::Time start_;
    engine::Seconds used_at_start_;
};

}  // namespace adit::cli
