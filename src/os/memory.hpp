#pragma once

#include <cstdint>
#include <span>

namespace adit::os {

/// Zeroed memory of the process's own.
struct Mapping {
    std::span<std::uint8_t> whole;  ///< Empty if the system refused.
    std::uint8_t* data = nullptr;   ///< Where the bytes that were asked for begin.
};

/// On huge pages where the system has them, and on Windows lets this user lock pages in memory.
Mapping map_large(std::uint64_t bytes);
void unmap(const Mapping& mapping);

std::uint64_t installed_memory();

/// What this process could take without swapping or passing its control group's limit. While that cannot be read, as
/// with no file descriptor left, it is the last reading, or else all that the machine has.
std::uint64_t available_memory();

}  // namespace adit::os
