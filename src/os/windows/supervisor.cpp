// Windows has no execve(). A process that started its successor and ended would return to its script or service
// manager, and one that stayed would keep the cards' memory. So the first process opens no driver and only waits. Each
// miner gets the end of a pipe, and asks for a restart by writing NAME=VALUE into it.
#include <array>
#include <charconv>
#include <sstream>

#include "os/process.hpp"
#include "os/program.hpp"
#include "os/windows/console_events.hpp"
#include "os/windows/spawn.hpp"

namespace adit::os {
namespace {

constexpr const char* pipe_variable = "ADIT_RESTART_PIPE";

/// A miner that a driver keeps from ending for this long is left behind, so that the other cards mine again.
constexpr DWORD ending_milliseconds = 30'000;

HANDLE pipe_to_supervisor = nullptr;

bool find_supervisor() {
    const std::optional<std::string> text = environment(pipe_variable);
    if (!text) return false;
    std::uintptr_t number = 0;
    std::from_chars(text->data(), text->data() + text->size(), number);
    pipe_to_supervisor = reinterpret_cast<HANDLE>(number);  // NOLINT(performance-no-int-to-ptr)
    // Neither is for the programs that this one starts.
    SetEnvironmentVariableA(pipe_variable, nullptr);
    SetHandleInformation(pipe_to_supervisor, HANDLE_FLAG_INHERIT, 0);
    return true;
}

/// Whoever kills the supervisor kills the miner too, but not the programs that the miner has started.
Handle make_job() {
    Handle job = opened(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
    require(SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits));
    return job;
}

struct Miner {
    Handle process;
    Handle requests;
};

Miner start_miner(Variables variables, HANDLE job) {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    require(CreatePipe(&reading, &writing, nullptr, 0));
    Miner miner{.requests = Handle(reading)};
    const Handle its_end = inheritable(Handle(writing).get());
    variables[pipe_variable] = std::to_string(reinterpret_cast<std::uintptr_t>(its_end.get()));
    miner.process = Spawn{.program = wide(own_program()),
                          .command_line = GetCommandLineW(),
                          .variables = std::move(variables),
                          .shares_input = true,
                          .shares_output = true,
                          .extra = its_end.get(),
                          .job = job}
                        .start();
    return miner;
}

/// Waits until the miner has closed the pipe or has ended.
std::string request_of(const Miner& miner) {
    std::string request;
    std::array<char, 4096> piece{};
    for (DWORD count = 0; ReadFile(miner.requests.get(), piece.data(), piece.size(), &count, nullptr);)
        request.append(piece.data(), count);
    return request;
}

int final_status(const Miner& miner) {
    constexpr DWORD exception_bits = 0xC0000000;
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(miner.process.get(), INFINITE);
    GetExitCodeProcess(miner.process.get(), &status);
    // Ctrl-C may come before the miner listens for it.
    if (status == STATUS_CONTROL_C_EXIT) return EXIT_SUCCESS;
    if ((status & exception_bits) != exception_bits) return static_cast<int>(status);
    std::ostringstream message;
    message << "the process that mines has crashed, with the code 0x" << std::hex << std::uppercase << status;
    throw std::runtime_error(message.str());
}

}  // namespace

std::optional<int> allow_restarts() {
    if (find_supervisor()) return std::nullopt;
    // The miner hears the same events, and needs this process until it has written its summary.
    on_console_event([] { Sleep(INFINITE); });
    const Handle job = make_job();
    for (Variables variables; !has_had_console_event();) {
        const Miner miner = start_miner(variables, job.get());
        const std::string request = request_of(miner);
        if (request.empty()) return final_status(miner);
        WaitForSingleObject(miner.process.get(), ending_milliseconds);
        const size_t sign = request.find('=');
        variables[request.substr(0, sign)] = request.substr(sign + 1);
    }
    return EXIT_SUCCESS;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): Linux needs the copy.
std::error_code restart(Arguments, const std::string& variable, const std::string& value) {
    const std::string request = variable + "=" + value;
    DWORD written = 0;
    if (!WriteFile(pipe_to_supervisor, request.data(), static_cast<DWORD>(request.size()), &written, nullptr))
        return last_error();
    CloseHandle(pipe_to_supervisor);
    end_at_once(EXIT_FAILURE);
}

}  // namespace adit::os
