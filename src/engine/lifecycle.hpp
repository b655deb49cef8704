#pragma once

#include <bitset>

#include "engine/device.hpp"
#include "engine/health.hpp"

namespace adit::engine {

/// The state machine of one device: what it is doing, and when it may mine. It has no thread and reads no clock, and
/// one thread at a time calls it. An event that does not suit the state changes nothing, and gives false.
class Lifecycle {
public:
    enum class State {
        idle,
        preparing,
        searching,
        too_small,  ///< For some work. It stays so while it tries that work again.

        // Its thread is to close it and call recover(). Each of these overrides those before it.
        damaged,
        erred,
        hung,

        backing_off,
        failed,  ///< For good.
        lost,    ///< Failed, with its thread stuck in the driver.
    };

    /// What keeps a sound device from mining, in whatever state.
    enum class Hold { user, heat };

    /// `policy` outlives this.
    explicit Lifecycle(const Policy& policy) : policy_(policy), health_(policy) {}

    State state() const { return state_; }
    DeviceState shown_state() const;
    const std::string& problem() const { return problem_; }

    bool needs_recovery() const { return state_ >= State::damaged && state_ <= State::hung; }
    bool has_failed() const { return state_ >= State::failed; }
    bool is_hung() const { return state_ == State::hung || state_ == State::lost; }
    bool blames_driver() const { return has_failed() && !is_misconfigured_; }
    bool is_held(Hold hold) const { return holds_[static_cast<size_t>(hold)]; }
    bool may_work() const { return holds_.none() && !needs_recovery() && !has_failed(); }

    /// False once the device has failed, or has found itself too small for such work.
    bool may_mine(const Work& work) const { return !has_failed() && !is_too_small_for(work); }

    /// When `work` may be taken up, or nothing if not by waiting alone.
    std::optional<Time> next_start(const Work& work) const;

    void hold(Hold hold, bool is_held) { holds_[static_cast<size_t>(hold)] = is_held; }

    bool rest() { return enter(State::idle); }
    bool prepare(const Work& work) { return is_too_small_for(work) ? state_ == State::too_small : found_room(); }
    bool found_room();
    void passed_test(Time time) { health_.passed_test(time); }
    bool search() { return enter(State::searching); }

    /// Gives true only if it was not too small already.
    bool lacked_memory(const Work& work, std::string_view problem, Time time);
    /// Gives true once there have been so many that its memory counts as damaged.
    bool hashed_wrongly(Time time);
    bool erred(std::string_view problem) { return enter(State::erred, problem); }
    bool hangs(std::string_view problem) { return enter(State::hung, problem); }
    bool still_hangs(std::string_view problem) { return enter(State::lost, problem); }
    bool refused_options(std::string_view problem);

    /// Call it when needs_recovery(). Gives how long the device backs off, or nothing if it has now failed.
    std::optional<Seconds> recover(Time time);

private:
    bool is_too_small_for(const Work& work) const { return too_large_ && too_large_->shares_memory_with(work); }

    /// The one place where the state changes.
    bool enter(State next, std::string_view problem = {});

    const Policy& policy_;
    Health health_;
    State state_ = State::idle;
    std::bitset<2> holds_;
    std::string problem_;
    bool is_misconfigured_ = false;
    std::optional<Work> too_large_;
    Time memory_retry_at_;
    Time restart_at_;
};

}  // namespace adit::engine
