#pragma once

#include <chrono>
#include <future>
#include <thread>

namespace adit {

/// A thread that calls a driver, and so may never come back. It is waited for only up to a deadline, so its task must
/// own all that it uses.
class LooseThread {
public:
    /// `task` takes a stop token.
    template <class Task>
    explicit LooseThread(Task task) {
        std::promise<void> ending;
        ended_ = ending.get_future();
        thread_ =
            std::jthread([task = std::move(task), ending = std::move(ending)](const std::stop_token& stop) mutable {
                task(stop);
                ending.set_value();
            });
    }

    void request_stop() { thread_.request_stop(); }

    /// Asks the thread to stop, and gives whether it did in time. Otherwise it is left to run. Call it once.
    bool end_within(std::chrono::duration<double> patience) {
        request_stop();
        const bool has_ended = ended_.wait_for(patience) == std::future_status::ready;
        has_ended ? thread_.join() : thread_.detach();
        return has_ended;
    }

private:
    std::future<void> ended_;
    std::jthread thread_;
};

}  // namespace adit
