#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "algo/hasher.hpp"

namespace adit::judge {

/// Computes hashes on threads of its own, so that neither they nor a light cache hold up a socket.
class CheckerPool {
public:
    struct Result {
        Digest digest;
        std::string error;  ///< Why there is no digest, such as a lack of memory.
    };
    using Callback = std::function<void(const Result&)>;

    /// `hasher` outlives the checker.
    CheckerPool(Hasher& hasher, u32 threads);
    ~CheckerPool() { stop(); }

    /// `callback` runs on one of the threads.
    void check(Attempt attempt, Callback callback);

    /// Waits until fewer than `limit` attempts are queued, or until `stop` fires.
    void wait_for_room(size_t limit, const std::stop_token& stop);

    /// Ends the threads. What is under way or queued, and all that comes later, is dropped.
    void stop();

private:
    struct Task {
        Attempt attempt;
        Callback callback;
    };

    void work(const std::stop_token& stop);

    Hasher& hasher_;
    std::mutex mutex_;
    std::condition_variable_any has_task_;
    std::condition_variable_any has_room_;
    std::deque<Task> tasks_;
    bool is_stopped_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace adit::judge
