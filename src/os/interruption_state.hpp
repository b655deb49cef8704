#pragma once

// Private to this layer.

#include <mutex>

#include "os/signals.hpp"

namespace adit::os {

struct Interruption::State {
    /// Fires the token, and ends the process unless that has ended by itself in time.
    [[noreturn]] void interrupt(int forced_status) const;
    void hang_up();

    std::stop_source source;
    std::mutex mutex;
    std::function<void()> on_hangup;
};

}  // namespace adit::os
