#pragma once

#include <filesystem>
#include <stop_token>

#include "engine/clock.hpp"

// What the commands need of the operating system.
namespace adit::cli {

/// Gives a token that fires on Ctrl-C or SIGTERM. A process that is still there 1.5 s later, because a driver's
/// compiler cannot be interrupted, is ended with `forced_status`. Call it before any thread is started.
std::stop_token watch_for_interruption(int forced_status);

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
