#include "miner/keys.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "os/keyboard.hpp"
#include "os/signals.hpp"

namespace adit::miner {

KeyMap::KeyMap(std::vector<size_t> device_numbers, KeyActions actions)
    : device_numbers_(std::move(device_numbers)), actions_(std::move(actions)) {}

void KeyMap::type(std::string_view keys, engine::Time time) {
    if (time - last_key_ >= engine::Seconds(1)) end_number();
    for (const char key : lower_case(keys)) {
        last_key_ = time;
        if (key >= '0' && key <= '9') {
            type_digit(key);
            continue;
        }
        end_number();
        if (key == 's' || key == 'h') actions_.show_table();  // XMRig's is h.
        if (key == 'p' || key == 'r') actions_.set_paused(key == 'p');
        if (key == 'l') actions_.reload();
        if (key == '?') actions_.show_help();
    }
}

void KeyMap::type_digit(char digit) {
    digits_ += digit;
    const auto begins_so = [&](size_t number) {
        const std::string text = std::to_string(number);
        return text != digits_ && text.starts_with(digits_);
    };
    if (std::ranges::none_of(device_numbers_, begins_so)) end_number();
}

void KeyMap::end_number() {
    const std::string typed = std::exchange(digits_, {});
    for (const size_t number : device_numbers_)
        if (std::to_string(number) == typed) actions_.toggle_device(number);
}

KeyListener::KeyListener(KeyMap map, const std::stop_token& stop)
    : thread_(os::thread_without_signals([keys = std::move(map), stop, ending = ending_.get_token()]() mutable {
          os::Keyboard keyboard;
          while (!stop.stop_requested() && !ending.stop_requested()) {
              const std::string typed = keyboard.read(std::chrono::milliseconds(100));
              keys.type(typed, engine::now());
          }
      })) {}

KeyListener::~KeyListener() {
    ending_.request_stop();
    thread_.join();
}

}  // namespace adit::miner
