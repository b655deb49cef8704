// These take the place of the C++ library's own, which is linked statically.
#include <bit>
#include <chrono>
#include <ctime>

#include "os/windows/api.hpp"

/// MinGW's reads the time of day, so that setting the clock would move every timeout.
std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept {
    LARGE_INTEGER rate{};
    LARGE_INTEGER count{};
    QueryPerformanceFrequency(&rate);
    QueryPerformanceCounter(&count);
    return time_point(seconds(count.QuadPart / rate.QuadPart) +
                      nanoseconds(seconds(count.QuadPart % rate.QuadPart)) / rate.QuadPart);
}

/// The library has both clocks in one object, so neither can be replaced alone.
std::chrono::system_clock::time_point std::chrono::system_clock::now() noexcept {
    constexpr seconds from_1601_to_1970(11'644'473'600);
    FILETIME time{};
    GetSystemTimePreciseAsFileTime(&time);
    return time_point(adit::os::Ticks(std::bit_cast<std::int64_t>(time)) - from_1601_to_1970);
}

/// MinGW sleeps until the system's next tick, in 1 to 16 ms, and a card is asked more often whether it is done. With
/// _GLIBCXX_USE_NANOSLEEP the library calls this instead.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int nanosleep(const timespec* time, timespec* /*left*/) {
    const auto length = std::chrono::seconds(time->tv_sec) + std::chrono::nanoseconds(time->tv_nsec);
    const adit::os::Handle timer(
        CreateWaitableTimerExW(nullptr, nullptr, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS));
    const LARGE_INTEGER from_now{.QuadPart = -std::chrono::ceil<adit::os::Ticks>(length).count()};
    if (timer && SetWaitableTimer(timer.get(), &from_now, 0, nullptr, nullptr, FALSE))
        WaitForSingleObject(timer.get(), INFINITE);
    else
        Sleep(static_cast<DWORD>(std::chrono::ceil<std::chrono::milliseconds>(length).count()));
    return 0;
}
