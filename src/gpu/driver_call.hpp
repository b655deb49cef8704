#pragma once

#include <chrono>
#include <future>
#include <thread>

#include "core/error.hpp"

namespace adit::gpu {

/// A driver is installed, but hangs or fails.
class DriverFault : public Error {
public:
    using Error::Error;
};

struct Deadline {
    std::chrono::duration<double> length;
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

/// Asks a driver something on a thread of its own, which is left to run if it does not come back. So the question must
/// own all that it uses.
template <class Answer>
class DriverCall {
public:
    template <class Question>
    explicit DriverCall(Question question) {
        std::packaged_task<Answer()> task(std::move(question));
        answer_ = task.get_future();
        thread_ = std::thread(std::move(task));
    }
    DriverCall(const DriverCall&) = delete;
    DriverCall& operator=(const DriverCall&) = delete;
    ~DriverCall() { answer_.valid() ? thread_.detach() : thread_.join(); }

    /// Throws what the question threw, or a DriverFault that names `driver`. Call it once.
    Answer result(std::string_view driver, const Deadline& deadline) {
        const auto end = deadline.start + std::chrono::ceil<std::chrono::microseconds>(deadline.length);
        if (answer_.wait_until(end) != std::future_status::ready)
            throw DriverFault("{} has not answered in {:g} s", driver, deadline.length.count());
        return answer_.get();
    }

private:
    std::future<Answer> answer_;
    std::thread thread_;
};

template <class Question>
DriverCall(Question) -> DriverCall<std::invoke_result_t<Question>>;

}  // namespace adit::gpu
