#pragma once

#include <chrono>
#include <memory>
#include <string>

namespace adit::os {

/// The keys pressed on the process's terminal, at once and without echo. The terminal is as before once the object has
/// gone. Keep it on one thread_without_signals(), which a terminal cannot stop.
class Keyboard {
public:
    /// Whether standard input and output are both a terminal. Otherwise there is nobody to press a key.
    static bool is_present();

    Keyboard();
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;
    ~Keyboard();

    /// What was typed within `time`, less function keys and the like. While the process is in the background, the
    /// terminal is left alone and that is nothing.
    std::string read(std::chrono::milliseconds time);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace adit::os
