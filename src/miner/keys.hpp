#pragma once

#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "engine/clock.hpp"

namespace adit::miner {

inline constexpr std::string_view key_help =
    "Keys: s shows the table, p pauses, r resumes, a card's number pauses or resumes it, l reloads the pools";

struct KeyActions {
    std::function<void()> show_table;
    std::function<void(bool is_paused)> set_paused;
    std::function<void(size_t number)> toggle_device;
    std::function<void()> reload;
    std::function<void()> show_help;
};

/// Turns keys into actions. It reads no terminal and no clock.
class KeyMap {
public:
    KeyMap(std::vector<size_t> device_numbers, KeyActions actions);

    /// Call it also when nothing was typed: where a 1 may begin 10, it counts after a second or at Enter.
    void type(std::string_view keys, engine::Time time);

private:
    void type_digit(char digit);
    void end_number();

    std::vector<size_t> device_numbers_;
    KeyActions actions_;
    std::string digits_;
    engine::Time last_key_;
};

/// Feeds the terminal's keys to a map, on a thread of its own. It gives the terminal back as soon as `stop` fires,
/// since the process may then be ended by force.
class KeyListener {
public:
    KeyListener(KeyMap map, const std::stop_token& stop);
    KeyListener(const KeyListener&) = delete;
    KeyListener& operator=(const KeyListener&) = delete;
    ~KeyListener();

private:
    std::stop_source ending_;
    std::thread thread_;
};

}  // namespace adit::miner
