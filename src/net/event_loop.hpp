#pragma once

#include <functional>
#include <memory>

#include "core/clock.hpp"

namespace adit::net {

/// Runs the callbacks of timers and connections, one at a time, on a thread of its own. Those objects are used from
/// that thread alone, or before start() and after join(), and are destroyed before the loop.
class EventLoop {
public:
    EventLoop();
    ~EventLoop();

    void start();

    /// Any thread may call these two.
    void post(std::function<void()> task);
    void quit();

    /// Waits for quit() to take effect.
    void join();

    /// Asio's side of it, for this layer's own files.
    struct Core;
    const std::shared_ptr<Core>& core() const { return core_; }

private:
    std::shared_ptr<Core> core_;
};

/// Calls back once, and never after it is restarted, cancelled or destroyed. The callback may do any of those.
class Timer {
public:
    explicit Timer(EventLoop& loop);
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer();

    void start(Clock::duration delay, std::function<void()> callback);
    void cancel();
    bool is_running() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace adit::net
