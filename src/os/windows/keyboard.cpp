#include "os/keyboard.hpp"

#include <array>
#include <span>
#include <thread>

#include "os/windows/api.hpp"

namespace adit::os {

/// The console's events come without echo and without waiting for a line, so its mode need not change.
struct Keyboard::State {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
};

bool Keyboard::is_present() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) != 0 &&
           GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) != 0;
}

Keyboard::Keyboard() : state_(std::make_unique<State>()) {}

Keyboard::~Keyboard() = default;

std::string Keyboard::read(std::chrono::milliseconds time) {
    if (WaitForSingleObject(state_->input, static_cast<DWORD>(time.count())) == WAIT_TIMEOUT) return {};
    std::array<INPUT_RECORD, 64> events{};
    DWORD count = 0;
    // Reading waits for a first event, and another process on this console may have taken it.
    if (GetNumberOfConsoleInputEvents(state_->input, &count) == 0 || count == 0 ||
        ReadConsoleInputW(state_->input, events.data(), static_cast<DWORD>(events.size()), &count) == 0) {
        std::this_thread::sleep_for(time);
        return {};
    }
    std::string keys;
    for (const INPUT_RECORD& event : std::span(events).first(count)) {
        if (event.EventType != KEY_EVENT || event.Event.KeyEvent.bKeyDown == 0) continue;
        if (const WCHAR letter = event.Event.KeyEvent.uChar.UnicodeChar; letter > 0 && letter < 128)
            keys += static_cast<char>(letter);
    }
    return keys;
}

}  // namespace adit::os
