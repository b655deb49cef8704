#pragma once

// Comes before every file of a program that is built for a glibc older than 2.30. There the C++ library would time the
// waits of condition variables by the time of day, so that setting the clock back an hour, as a rig may do soon after
// it boots, would leave its cards unwatched for that hour. With this it uses the steady clock, as it does elsewhere.

#include <pthread.h>

#define _GLIBCXX_USE_PTHREAD_COND_CLOCKWAIT 1

extern "C" int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock,
                                      const timespec* deadline);
