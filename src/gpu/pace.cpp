#include "gpu/pace.hpp"

#include <algorithm>
#include <thread>

#include "core/error.hpp"

namespace adit::gpu {
namespace {

constexpr std::chrono::microseconds shortest_sleep{20};
constexpr Seconds trial_time{0.04};

/// A pace follows the average of about this many launches.
constexpr double remembered_launches = 8;

}  // namespace

void rest(const Options& options) {
    if (options.is_smooth) std::this_thread::sleep_for(smooth_rest);
}

void await(Event& event) {
    for (auto sleep = shortest_sleep; !event.reached(); sleep = std::min(2 * sleep, poll_interval))
        std::this_thread::sleep_for(sleep);
}

void watch(Event& event) {
    while (!event.reached()) std::this_thread::sleep_for(shortest_sleep);
}

void drain(Queue& queue) {
    await(*queue.mark());
}

double time_trial(std::span<Queue* const> queues, u64& size, const std::function<void()>& launch,
                  const std::stop_token& stop) {
    for (;; size *= 2) {
        throw_if_stopped(stop);
        const Clock::time_point start = Clock::now();
        launch();
        std::vector<std::unique_ptr<Event>> ends;
        ends.reserve(queues.size());
        for (Queue* const queue : queues) ends.push_back(queue->mark());
        for (const auto& end : ends) watch(*end);
        const Seconds took = Clock::now() - start;
        if (took > trial_time || size > 1U << 29) return static_cast<double>(size) / took.count();
    }
}

double step_rate(std::span<Queue* const> queues, const std::function<void(u32 steps)>& launch,
                 const std::stop_token& stop) {
    u64 steps = 1;
    const auto trial = [&] { return time_trial(queues, steps, [&] { launch(static_cast<u32>(steps)); }, stop); };
    const double first = trial();
    return std::max(first, trial());
}

void Pace::observe(u64 size, Seconds took) {
    // A launch that was cut short and ended early tells little: its fixed costs may be all that was timed.
    if (size < size_ / 2 && took < goal_) return;
    const double kept = std::max(1 - took / (remembered_launches * goal_), 0.0);
    recent_size_ = kept * recent_size_ + static_cast<double>(size);
    recent_time_ = kept * recent_time_ + took;
    const double rate = recent_size_ / recent_time_.count();
    const double fitting = std::min(rate * goal_.count(), 2.0 * static_cast<double>(size_));
    size_ = std::max(static_cast<u64>(fitting), divide_up(size_, 2));
    // A long stall would otherwise hold the average down for long after.
    if (kept == 0) *this = Pace(goal_, size_);
    most_ = std::max(static_cast<u64>(fitting * (longest_launch / goal_)), size_);
}

}  // namespace adit::gpu
