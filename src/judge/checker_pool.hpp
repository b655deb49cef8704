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

    /// `hasher` outlives the checker. Destroying it cancels all that is under way or queued.
    CheckerPool(Hasher& hasher, u32 threads);
    ~CheckerPool();

    /// `callback` runs on one of the threads.
    void check(Attempt attempt, Callback callback);

private:
    struct Task {
        Attempt attempt;
        Callback callback;
    };

    void work(const std::stop_token& stop);

    Hasher& hasher_;
    std::mutex mutex_;
    std::condition_variable_any has_task_;
    std::deque<Task> tasks_;
    std::vector<std::jthread> threads_;
};

}  // namespace adit::judge
