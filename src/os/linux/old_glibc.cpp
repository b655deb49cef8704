#include "os/linux/old_glibc.hpp"

#include <array>
#include <atomic>
#include <bit>

#include <dlfcn.h>

namespace adit::os {
namespace {

/// Before glibc 2.30 a condition variable keeps its clock as a flag, which is all that a new one holds. This sets that
/// flag in one that is in use. It stays set, so the variable must never wait for a time of day.
void give_clock(pthread_cond_t* condition, clockid_t clock) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, clock);
    pthread_cond_t model{};
    pthread_cond_init(&model, &attributes);
    const auto flags = std::bit_cast<std::array<unsigned, sizeof model / sizeof(unsigned)>>(model);
    for (size_t i = 0; i < flags.size(); ++i)
        if (flags[i] != 0) std::atomic_ref(reinterpret_cast<unsigned*>(condition)[i]).fetch_or(flags[i]);
}

}  // namespace
}  // namespace adit::os

int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock,
                           const timespec* deadline) {
    static auto* const of_the_system =
        reinterpret_cast<decltype(pthread_cond_clockwait)*>(dlsym(RTLD_NEXT, "pthread_cond_clockwait"));
    if (of_the_system != nullptr) return of_the_system(condition, mutex, clock, deadline);
    adit::os::give_clock(condition, clock);
    return pthread_cond_timedwait(condition, mutex, deadline);
}
