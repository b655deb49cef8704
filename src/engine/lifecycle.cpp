#include "engine/lifecycle.hpp"

#include <algorithm>

namespace adit::engine {
namespace {

bool may_follow(Lifecycle::State from, Lifecycle::State to) {
    using enum Lifecycle::State;
    const bool is_working = from == preparing || from == searching;
    const bool is_sound = is_working || from == idle || from == too_small || from == backing_off;
    switch (to) {
        case idle:
            return is_working || from == backing_off;
        case preparing:
            return is_sound;
        case searching:
            return from == preparing;
        case too_small:
            return is_working || from == too_small;
        case damaged:
            return is_sound;
        case erred:
            return is_sound || from == damaged;
        case hung:
            return is_sound || from == damaged || from == erred;
        case backing_off:
            return from == damaged || from == erred || from == hung;
        case failed:
            return from != failed && from != lost;
        case lost:
            return from == hung;
    }
    return false;
}

}  // namespace

bool Lifecycle::enter(State next, std::string_view problem) {
    if (!may_follow(state_, next)) return false;
    state_ = next;
    problem_ = std::string(problem);  // It may be a view of the old one.
    return true;
}

DeviceState Lifecycle::shown_state() const {
    switch (state_) {
        case State::idle:
            if (is_held(Hold::heat)) return DeviceState::too_hot;
            return is_held(Hold::user) ? DeviceState::paused : DeviceState::idle;
        case State::preparing:
            return DeviceState::preparing;
        case State::searching:
            return DeviceState::searching;
        case State::too_small:
            return DeviceState::too_small;
        default:
            return has_failed() ? DeviceState::failed : DeviceState::recovering;
    }
}

std::optional<Time> Lifecycle::next_start(const Work& work) const {
    if (!may_work()) return std::nullopt;
    return is_too_small_for(work) ? std::max(memory_retry_at_, restart_at_) : restart_at_;
}

bool Lifecycle::found_room() {
    if (!enter(State::preparing)) return false;
    too_large_.reset();
    return true;
}

bool Lifecycle::lacked_memory(const Work& work, std::string_view problem, Time time) {
    const bool is_news = state_ != State::too_small;
    if (!enter(State::too_small, problem)) return false;
    too_large_ = work;
    memory_retry_at_ = time + policy_.memory_retry_interval;
    return is_news;
}

bool Lifecycle::hashed_wrongly(Time time) {
    return may_follow(state_, State::damaged) && health_.hashed_wrongly(time) &&
           enter(State::damaged, "its hashes are wrong, so what its memory holds may be damaged");
}

bool Lifecycle::refused_options(std::string_view problem) {
    if (!enter(State::failed, problem)) return false;
    is_misconfigured_ = true;
    return true;
}

std::optional<Seconds> Lifecycle::recover(Time time) {
    const std::optional<Seconds> back_off = state_ == State::damaged ? Seconds(0) : health_.erred(time);
    enter(back_off ? State::backing_off : State::failed, problem_);
    too_large_.reset();
    restart_at_ = time + back_off.value_or(Seconds(0));
    return back_off;
}

}  // namespace adit::engine
