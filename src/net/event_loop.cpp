#include "net/event_loop.hpp"

#include <utility>

#include <boost/asio/basic_waitable_timer.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>

#include "net/loop_core.hpp"

namespace adit::net {

EventLoop::EventLoop() : core_(std::make_shared<Core>()) {}

EventLoop::~EventLoop() {
    quit();
    join();
}

void EventLoop::start() {
    core_->thread = std::thread([&context = core_->context] {
        const auto keep_running = asio::make_work_guard(context);
        context.run();
    });
}

void EventLoop::post(std::function<void()> task) {
    asio::post(core_->context, std::move(task));
}

void EventLoop::quit() {
    core_->context.stop();
}

void EventLoop::join() {
    if (core_->thread.joinable()) core_->thread.join();
}

struct Timer::State {
    explicit State(asio::io_context& context) : timer(context) {}

    asio::basic_waitable_timer<Clock, Clock> timer;
    std::function<void()> callback;
    unsigned starts = 0;  ///< Asio cannot recall a wait that has already expired, so each wait knows its number.
};

Timer::Timer(EventLoop& loop) : state_(std::make_shared<State>(loop.core()->context)) {}

Timer::~Timer() = default;

void Timer::start(Clock::duration delay, std::function<void()> callback) {
    state_->callback = std::move(callback);
    state_->timer.expires_after(delay);
    state_->timer.async_wait([weak = std::weak_ptr(state_), number = ++state_->starts](boost::system::error_code) {
        const auto state = weak.lock();
        if (state && state->starts == number && state->callback) std::exchange(state->callback, nullptr)();
    });
}

void Timer::cancel() {
    state_->callback = nullptr;
}

bool Timer::is_running() const {
    return state_->callback != nullptr;
}

}  // namespace adit::net
