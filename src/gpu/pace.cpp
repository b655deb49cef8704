#include "gpu/pace.hpp"

#include <algorithm>
#include <thread>

namespace adit::gpu {
namespace {

constexpr std::chrono::microseconds shortest_sleep{20};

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

void Pace::observe(u64 size, Seconds took) {
    // A launch that was cut short and ended early tells little: its fixed costs may be all that was timed.
    if (size < size_ / 2 && took < goal_) return;
    const double fitting = static_cast<double>(size) * std::min(goal_ / took, 2.0);
    size_ = std::max(static_cast<u64>(fitting), divide_up(size_, 2));
}

}  // namespace adit::gpu
