#include "os/threads.hpp"

namespace adit::os {

bool has_thread_stuck_in_kernel(std::chrono::milliseconds) {
    return false;
}

}  // namespace adit::os
