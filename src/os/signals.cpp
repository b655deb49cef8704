#include "os/interruption_state.hpp"
#include "os/program.hpp"

namespace adit::os {

void Interruption::State::interrupt(int forced_status) const {
    // The token's callbacks may wait for a thread that is stuck, so they do not run on this one.
    std::thread([shared = source]() mutable { shared.request_stop(); }).detach();
    std::this_thread::sleep_for(std::chrono::milliseconds(1500));
    end_at_once(forced_status);
}

void Interruption::State::hang_up() {
    const std::scoped_lock lock(mutex);
    if (on_hangup) on_hangup();
}

Interruption::~Interruption() {
    on_hangup(nullptr);
}

std::stop_token Interruption::token() const {
    return state_->source.get_token();
}

void Interruption::on_hangup(std::function<void()> action) {
    const std::scoped_lock lock(state_->mutex);
    state_->on_hangup = std::move(action);
}

}  // namespace adit::os
