#include "cli/process.hpp"

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <thread>
#include <tuple>

namespace adit::cli {
namespace {

engine::Seconds processor_time() {
    return engine::Seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

}  // namespace

std::stop_token watch_for_interruption(int forced_status) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    // Later threads inherit the mask, so no handler that a driver installs ever sees these signals.
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);

    std::stop_source source;
    std::thread([=]() mutable {
        int signal = 0;
        sigwait(&signals, &signal);
        // Ctrl-C also ends a `tee` that reads the log, and the run has yet to hang up and write its summary.
        std::ignore = std::signal(SIGPIPE, SIG_IGN);
        // The token's callbacks may wait for a thread that is stuck, so they do not run on this one.
        std::thread([source]() mutable { source.request_stop(); }).detach();
        std::this_thread::sleep_for(std::chrono::milliseconds(1500));
        std::_Exit(forced_status);
    }).detach();
    return source.get_token();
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
