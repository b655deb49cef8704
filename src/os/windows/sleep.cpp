// The C++ library would sleep in whole ticks of the system, 1 to 16 ms, and cards are asked several times in one
// whether they are done. With _GLIBCXX_USE_NANOSLEEP it calls this function instead.
#include <ctime>

#include "os/windows/api.hpp"

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int nanosleep(const timespec* time, timespec* /*left*/) {
    const LONGLONG ticks = time->tv_sec * 10'000'000 + (time->tv_nsec + 99) / 100;
    const adit::os::Handle timer(
        CreateWaitableTimerExW(nullptr, nullptr, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS));
    const LARGE_INTEGER from_now{.QuadPart = -ticks};
    if (timer && SetWaitableTimer(timer.get(), &from_now, 0, nullptr, nullptr, FALSE))
        WaitForSingleObject(timer.get(), INFINITE);
    else
        Sleep(static_cast<DWORD>((ticks + 9'999) / 10'000));
    return 0;
}
