#include "core/threads.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>

#include "core/error.hpp"

namespace adit {

void run_on_threads(u32 count, const std::stop_token& stop,
                    const std::function<void(u32, const std::stop_token&)>& task) {
    std::stop_source ending;
    const std::stop_callback forward(stop, [&] { ending.request_stop(); });
    std::once_flag first_failure;
    std::exception_ptr failure;
    const auto run = [&](u32 thread) {
        try {
            task(thread, ending.get_token());
        } catch (...) {
            std::call_once(first_failure, [&] { failure = std::current_exception(); });
            ending.request_stop();
        }
    };
    std::vector<std::jthread> others;
    try {
        for (u32 thread = 1; thread < count; ++thread) others.emplace_back(run, thread);
    } catch (const std::system_error& error) {
        ending.request_stop();
        throw Error("could start only {} of {} threads: {}", others.size() + 1, count, error.what());
    }
    run(0);
    others.clear();
    if (failure) std::rethrow_exception(failure);
}

void for_each_index(size_t count, u32 threads, const std::stop_token& stop,
                    const std::function<void(size_t, const std::stop_token&)>& task) {
    std::atomic<size_t> taken = 0;
    run_on_threads(static_cast<u32>(std::min<size_t>(threads, count)), stop, [&](u32, const std::stop_token& ending) {
        for (size_t index = taken++; index < count; index = taken++) {
            throw_if_stopped(ending);
            task(index, ending);
        }
    });
}

}  // namespace adit
