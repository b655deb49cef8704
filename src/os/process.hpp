#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace adit::os {

/// Nothing if the variable is not set.
std::optional<std::string> environment(const char* name);

/// Empty if it is not known.
std::filesystem::path program_directory();

/// The user's folder for adit's files that can be made again. Empty if the user has no home.
std::filesystem::path cache_directory();

std::string machine_name();

/// How many files and sockets the process may have open.
std::uint64_t open_file_limit();

/// Raises that limit towards `wanted`, as far as the system lets a user.
void raise_open_file_limit(std::uint64_t wanted);

/// What all threads have used so far.
std::chrono::duration<double> processor_time();

/// The time of day in the machine's zone, with a format of strftime().
std::string local_time(const char* format);

}  // namespace adit::os
