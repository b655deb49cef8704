#pragma once

#include <functional>
#include <mutex>

namespace adit::miner {

/// Passes an event from one thread to whoever cares for it at the time.
class Hook {
public:
    /// Once it returns, the earlier action is not called again. `action` may be null.
    void set(std::function<void()> action) {
        const std::scoped_lock lock(mutex_);
        action_ = std::move(action);
    }

    void fire() {
        const std::scoped_lock lock(mutex_);
        if (action_) action_();
    }

private:
    std::mutex mutex_;
    std::function<void()> action_;
};

}  // namespace adit::miner
