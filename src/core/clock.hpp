#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace adit {

/// The steady clock of every timeout and schedule. Tests link one of their own in place of clock.cpp.
struct Clock : std::chrono::steady_clock {
    static time_point now() noexcept;

    /// How long to block before looking again, with `left` to go. Asio asks for it by this name.
    static duration to_wait_duration(duration left) noexcept;
    static duration to_wait_duration(time_point deadline) noexcept { return to_wait_duration(deadline - now()); }
};

/// Waits until `is_done`, until `deadline` or until `stop` fires, and gives `is_done()`.
template <class Duration, class Predicate>
bool wait_until(std::condition_variable_any& news, std::unique_lock<std::mutex>& lock, const std::stop_token& stop,
                std::chrono::time_point<std::chrono::steady_clock, Duration> deadline, const Predicate& is_done) {
    const auto end = std::chrono::ceil<Clock::duration>(deadline);
    while (!stop.stop_requested() && Clock::now() < end)
        if (news.wait_for(lock, stop, Clock::to_wait_duration(end), is_done)) return true;
    return is_done();
}

}  // namespace adit
