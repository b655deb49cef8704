// Preloaded, it gives a time of day that is an hour ahead of the kernel's. To a thread that goes to sleep, that is the
// same as a clock that is set back by an hour at that moment.
#include <ctime>

#include <sys/syscall.h>
#include <unistd.h>

extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
    const auto result = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
    if (clock == CLOCK_REALTIME) time->tv_sec += 3600;
    return result;
}
