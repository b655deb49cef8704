#include "miner/clocks.hpp"

#include <utility>

#include "core/loose_thread.hpp"
#include "core/sleep.hpp"

namespace adit::miner {

Clocks::Clocks(Context& context, std::span<const engine::Device> devices) : context_(context) {
    for (const engine::Device& device : devices)
        if (device.control)
            cards_.push_back({engine::label_of(device.number, device.processor->info()), device.control});
    if (cards_.empty()) return;
    guard_ = std::jthread([this](const std::stop_token& ending) { guard_against_forced_end(ending); });
    for (const Held& card : cards_) {
        try {
            context_.log.say(Tone::plain, "{}: {}", card.label, card.control->apply());
        } catch (const Error& error) {
            end();
            throw Error("{}: {}", card.label, error.what());
        }
    }
}

Clocks::~Clocks() {  // NOLINT(bugprone-exception-escape): fmt throws only for a format that would not compile.
    end();
}

/// A process that is stuck is ended 1.5 s after Ctrl-C, with no destructors. The cards first get time to stop, since a
/// rig may draw too much without its power limits.
void Clocks::guard_against_forced_end(const std::stop_token& ending) {
    while (!context_.stop.stop_requested())
        if (!sleep_unless_stopped(Seconds(0.1), ending)) return;
    if (sleep_unless_stopped(Seconds(0.5), ending)) restore();
}

void Clocks::end() {
    guard_ = {};
    restore();
    context_.has_thread_left_behind |= has_left_a_thread_;
}

/// All at once, so that a card whose driver hangs holds up neither the others nor a restart.
void Clocks::restore() {
    if (std::exchange(is_restored_, true)) return;
    const auto failures = std::make_shared<std::vector<std::vector<std::string>>>(cards_.size());
    std::vector<LooseThread> threads;
    threads.reserve(cards_.size());
    for (size_t i = 0; i < cards_.size(); ++i)
        threads.emplace_back([failures, i, control = cards_[i].control](const std::stop_token&) {
            (*failures)[i] = control->restore();
        });
    const engine::Time deadline = engine::now() + Seconds(5);
    for (size_t i = 0; i < cards_.size(); ++i) {
        const std::string& label = cards_[i].label;
        if (!threads[i].end_within(deadline - engine::now())) {
            has_left_a_thread_ = true;
            context_.log.say(Tone::warning, "{}: its settings could not be restored: the driver hangs", label);
        } else if ((*failures)[i].empty()) {
            context_.log.say(Tone::plain, "{}: its settings are restored", label);
        } else {
            for (const std::string& failure : (*failures)[i]) context_.log.say(Tone::warning, "{}: {}", label, failure);
        }
    }
}

}  // namespace adit::miner
