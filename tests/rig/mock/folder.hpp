#pragma once

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <string>

#include <unistd.h>

// The folder through which a test and the mocks talk.
namespace adit::mock {

inline std::string path_of(const std::string& file) {
    const char* const folder = std::getenv("ADIT_MOCK_RIG");
    if (folder == nullptr) std::abort();
    return folder + ("/" + file);
}

/// The first line of a file, or nothing if it is not there. Hyphens may stand for colons, which Windows does not allow.
inline std::string setting(const std::string& file) {
    std::string plain = file;
    std::ranges::replace(plain, ':', '-');
    std::string line;
    if (!std::getline(std::ifstream(path_of(file)), line)) std::getline(std::ifstream(path_of(plain)), line);
    return line;
}

/// Adds a line to the journal, after the process's id.
inline void record(const std::string& event) {
    std::ofstream(path_of("journal"), std::ios::app) << std::to_string(getpid()) + " " + event + "\n";
}

inline double thread_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

/// Records a compile, and spends the processor time that the test has set for one.
inline void compile(const std::string& compiler, const std::string& target, const std::string& text) {
    record("compile " + compiler + " " + target + " " + std::to_string(std::hash<std::string>()(text)));
    const double end = thread_seconds() + std::strtod(setting("compile-seconds").c_str(), nullptr);
    while (thread_seconds() < end) {
    }
}

}  // namespace adit::mock
