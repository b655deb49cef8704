#include "os/threads.hpp"

#include <filesystem>
#include <fstream>
#include <thread>
#include <vector>

namespace adit::os {
namespace {

bool sleeps_in_kernel(const std::filesystem::path& thread) {
    std::ifstream file(thread / "status");
    for (std::string line; std::getline(file, line);)
        if (line.starts_with("State:")) return line.starts_with("State:\tD");
    return false;
}

}  // namespace

bool has_thread_stuck_in_kernel(std::chrono::milliseconds time) {
    std::vector<std::filesystem::path> suspects;
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/proc/self/task", error), end; entry != end; entry.increment(error))
        suspects.push_back(entry->path());
    // Any thread is in that state now and then, as while it waits for a disk.
    for (const auto end = std::chrono::steady_clock::now() + time;;) {
        std::erase_if(suspects, [](const std::filesystem::path& thread) { return !sleeps_in_kernel(thread); });
        if (suspects.empty() || std::chrono::steady_clock::now() >= end) return !suspects.empty();
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

}  // namespace adit::os
