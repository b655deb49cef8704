#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <stop_token>

#include "core/error.hpp"
#include "gpu/device.hpp"
#include "gpu/options.hpp"

namespace adit::gpu {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// How long the host sleeps between looks at a busy device. The drivers' own waits are not used: NVIDIA's OpenCL
/// spins in them, and none can be interrupted. With a second launch always queued, the delay costs no work.
inline constexpr std::chrono::microseconds poll_interval{1500};

/// No launch on a card should take longer, whatever size its user asks for. Windows resets a driver after 2 s.
inline constexpr Seconds longest_launch{0.25};

/// Under Options::is_smooth a card gets one launch at a time, of about this length, and then rests.
inline constexpr Seconds smooth_launch_time{0.007};
inline constexpr std::chrono::microseconds smooth_rest{1000};

/// Sleeps for that rest, if the options ask for it.
void rest(const Options& options);

/// Sleeps until `event` is reached. It looks often at first, so that short work is not waited for much too long.
void await(Event& event);

/// The same to a tenth of a millisecond, which costs the host more.
void watch(Event& event);

/// Sleeps until all that is in `queue` has ended.
void drain(Queue& queue);

/// Sleeps until the host's own work in `future` has ended. Throws Cancelled if `stop` fires first.
template <class Future>
void await(const Future& future, const std::stop_token& stop) {
    while (future.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) throw_if_stopped(stop);
}

/// Times what `launch` queues, doubling `size` until that takes long enough to tell, and returns `size` a second.
/// `launch` reads `size`, which starts small enough for the slowest card and stays at most 2^30.
/// Throws Cancelled if `stop` fires.
double time_trial(std::span<Queue* const> queues, u64& size, const std::function<void()>& launch,
                  const std::stop_token& stop);

/// Steps a second, where `launch` queues that many steps on `queues`. It is the better of two trials, since one may
/// include the driver's last work on a kernel, or a moment in which another program had the card.
double step_rate(std::span<Queue* const> queues, const std::function<void(u32 steps)>& launch,
                 const std::stop_token& stop);

/// Sizes launches so that each takes about a given time on whatever device it runs.
class Pace {
public:
    Pace(Seconds goal, u64 first_size) : goal_(goal), size_(first_size), most_(first_size) {}

    u64 size() const { return size_; }

    /// The most that is known to fit longest_launch, and at least size().
    u64 most() const { return most_; }

    Seconds time_for(u64 size) const { return goal_ * static_cast<double>(size) / static_cast<double>(size_); }

    /// Learns from a launch of `size`. Timings are averaged, since a launch whose end was seen late makes the next look
    /// short. One odd timing can at most halve or double the next launch.
    void observe(u64 size, Seconds took);

private:
    Seconds goal_;
    u64 size_;
    u64 most_;
    double recent_size_ = 0;
    Seconds recent_time_{};
};

}  // namespace adit::gpu
