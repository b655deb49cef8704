#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>

#include "core/error.hpp"
#include "engine/clock.hpp"

namespace adit::miner {

/// Lets the main thread sleep until a time or until another thread has news.
class Alarm {
public:
    static constexpr engine::Time never{engine::Seconds(1e9)};

    /// `never` for no length.
    static engine::Time after(std::optional<engine::Seconds> length) {
        return length ? engine::now() + *length : never;
    }

    void ring() {
        const std::scoped_lock lock(mutex_);
        has_rung_ = true;
        rung_.notify_all();
    }

    /// Returns at once if it has rung since the last call. Throws Cancelled if `stop` fires.
    void sleep_until(engine::Time deadline, const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        wait_until(rung_, lock, stop, deadline, [&] { return has_rung_; });
        has_rung_ = false;
        throw_if_stopped(stop);
    }

private:
    std::mutex mutex_;
    std::condition_variable_any rung_;
    bool has_rung_ = false;
};

}  // namespace adit::miner
