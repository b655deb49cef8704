#include "gpu/pace.hpp"

#include <algorithm>
#include <numeric>
#include <thread>

#include "core/error.hpp"

namespace adit::gpu {
namespace {

constexpr std::chrono::microseconds shortest_sleep{20};
constexpr Seconds trial_time{0.04};

}  // namespace

void await(Event& event) {
    for (auto sleep = shortest_sleep; !event.reached(); sleep = std::min(2 * sleep, poll_interval))
        std::this_thread::sleep_for(sleep);
}

void drain(Queue& queue) {
    await(*queue.mark());
}

Seconds time_until_drained(std::span<Queue* const> queues, Clock::time_point start) {
    std::vector<std::unique_ptr<Event>> ends;
    for (Queue* const queue : queues) ends.push_back(queue->mark());
    for (const auto& end : ends)
        while (!end->reached()) std::this_thread::sleep_for(shortest_sleep);
    return Clock::now() - start;
}

double time_trial(std::span<Queue* const> queues, u64& size, const std::function<void()>& launch,
                  const std::stop_token& stop) {
    for (;; size *= 2) {
        throw_if_stopped(stop);
        const Clock::time_point start = Clock::now();
        launch();
        const Seconds took = time_until_drained(queues, start);
        if (took > trial_time || size > 1U << 29) return static_cast<double>(size) / took.count();
    }
}

void Pace::observe(u64 size, Seconds took) {
    // A launch that was cut short and ended early tells little: its fixed costs may be all that was timed.
    if (size < size_ / 2 && took < goal_) return;
    const double fitting = std::min(static_cast<double>(size) * (goal_ / took), 2.0 * static_cast<double>(size_));
    // Timings are only as fine as the host's looks, so near the goal they are averaged.
    const u64 wanted = std::max(static_cast<u64>(fitting), divide_up(size_, 2));
    size_ = took > goal_ / 2 && took < goal_ * 2 ? std::midpoint(wanted, size_) : wanted;
}

}  // namespace adit::gpu
