#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace adit::os {

/// Variables to add to an environment, or to replace in it.
using Variables = std::map<std::string, std::string>;

/// Another program, started without a shell. It gets no input and none of this process's files, and outlives the
/// object. On Windows it may be a batch file, which then takes no arguments.
class Child {
public:
    enum class Output { discarded, shown };

    /// `words` begins with the program's path. Throws std::system_error if it cannot be started.
    Child(std::vector<std::string> words, const Variables& variables, Output output);

    /// The exit status once it has ended, which is 128 and its number if a signal ended it. It never waits.
    std::optional<int> status();

    /// A program that is stuck in the kernel goes on even so.
    void kill();

private:
    std::intptr_t id_ = 0;
    std::optional<int> status_;
};

/// The path that this process was started by.
std::string own_program();

/// Whether it is a file that this user may run.
bool is_program(const std::filesystem::path& path);

}  // namespace adit::os
