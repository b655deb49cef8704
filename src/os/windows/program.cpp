#include "os/program.hpp"

#include <cstdlib>
#include <span>

#include "os/file.hpp"
#include "os/windows/api.hpp"
#include "os/windows/console_events.hpp"

// They need windows.h first.
#include <shellapi.h>
#include <timeapi.h>

namespace adit::os {
namespace {

/// Waits would otherwise end on ticks of 16 ms. And behind another window, Windows 11 would go back to those ticks
/// and move the threads to its slow cores.
void keep_full_speed() {
    constexpr ULONG ignore_timer_resolution = 4;  // PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION
    timeBeginPeriod(1);
    // Windows 10 refuses a request that holds the second.
    for (const ULONG kinds : {ULONG{PROCESS_POWER_THROTTLING_EXECUTION_SPEED},
                              PROCESS_POWER_THROTTLING_EXECUTION_SPEED | ignore_timer_resolution}) {
        PROCESS_POWER_THROTTLING_STATE never{.Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION, .ControlMask = kinds};
        SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &never, sizeof never);
    }
}

bool has_window_to_itself() {
    // A service may have a console too, in session 0, where nobody sees it.
    DWORD session = 0;
    DWORD process = 0;
    return ProcessIdToSessionId(GetCurrentProcessId(), &session) && session != 0 &&
           GetConsoleProcessList(&process, 1) == 1 && is_console(GetStdHandle(STD_INPUT_HANDLE)) &&
           is_console(GetStdHandle(STD_ERROR_HANDLE));
}

/// Ctrl and Shift do not count, since they are used to copy the message.
bool is_typed(const INPUT_RECORD& input) {
    return input.EventType == KEY_EVENT && input.Event.KeyEvent.bKeyDown && input.Event.KeyEvent.uChar.UnicodeChar != 0;
}

}  // namespace

Arguments begin_program(int /*count*/, char** /*arguments*/) {
    // A rig has nobody to close a message box.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    keep_full_speed();

    int count = 0;
    const std::unique_ptr<wchar_t*, decltype(&LocalFree)> words(CommandLineToArgvW(GetCommandLineW(), &count),
                                                                LocalFree);
    require(words != nullptr);
    Arguments arguments;
    for (const wchar_t* word : std::span(words.get(), count)) arguments.push_back(narrow(word));
    return arguments;
}

void end_at_once(int status) {
    // _Exit() would still run the drivers' DllMain().
    TerminateProcess(GetCurrentProcess(), status);
    std::abort();
}

void keep_window_open() {
    if (has_had_console_event() || !has_window_to_itself()) return;
    on_console_event([] { end_at_once(EXIT_FAILURE); });
    HANDLE keys = GetStdHandle(STD_INPUT_HANDLE);
    FlushConsoleInputBuffer(keys);
    File::standard_error().write("Press a key to close this window.\n");
    INPUT_RECORD input{};
    for (DWORD count = 0; ReadConsoleInputW(keys, &input, 1, &count) && !is_typed(input);) {
    }
}

std::shared_ptr<void> stay_awake(const std::string& reason) {
    std::wstring text = wide(reason);
    REASON_CONTEXT context{.Version = POWER_REQUEST_CONTEXT_VERSION,
                           .Flags = POWER_REQUEST_CONTEXT_SIMPLE_STRING,
                           .Reason = {.SimpleReasonString = text.data()}};
    HANDLE request = PowerCreateRequest(&context);
    if (request == INVALID_HANDLE_VALUE) return nullptr;  // NOLINT(performance-no-int-to-ptr)
    PowerSetRequest(request, PowerRequestSystemRequired);
    // Modern Standby stops programs once the display is off, unless they ask for this too.
    PowerSetRequest(request, PowerRequestExecutionRequired);
    return Handle(request);
}

}  // namespace adit::os
