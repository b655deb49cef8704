#pragma once

#include <chrono>

namespace adit::os {

/// Whether a thread of this process sleeps in the kernel, out of reach of signals, for all of `time`. The process can
/// then neither restart nor end. It returns at once if none does, and on Windows, where a restart does not wait
/// for such a process.
bool has_thread_stuck_in_kernel(std::chrono::milliseconds time);

}  // namespace adit::os
