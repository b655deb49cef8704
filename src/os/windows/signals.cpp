#include "os/signals.hpp"

#include <atomic>

#include "os/interruption_state.hpp"
#include "os/windows/api.hpp"
#include "os/windows/console_events.hpp"

namespace adit::os {
namespace {

std::atomic<bool> has_event_come = false;

/// It is never freed, since an event may come while the process ends.
std::atomic<const std::function<void()>*> event_action = nullptr;

BOOL WINAPI handle_console_event(DWORD event) {
    // Only a service hears this one, and it is somebody else who leaves.
    if (event == CTRL_LOGOFF_EVENT) return TRUE;
    has_event_come = true;
    (*event_action.load())();
    return TRUE;
}

}  // namespace

void on_console_event(std::function<void()> action) {
    if (event_action.exchange(new std::function(std::move(action))) == nullptr)
        SetConsoleCtrlHandler(handle_console_event, TRUE);
}

bool has_had_console_event() {
    return has_event_come;
}

std::thread thread_without_signals(std::function<void()> task) {
    return std::thread(std::move(task));
}

Interruption::Interruption(int forced_status, bool /*heeds_hangup*/) : state_(std::make_shared<State>()) {
    on_console_event([forced_status, state = state_] { state->interrupt(forced_status); });
}

}  // namespace adit::os
