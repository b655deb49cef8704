#pragma once

#include <cstdint>
#include <string>

namespace adit::os {

/// The processors that this process may use.
struct Processors {
    std::string model;
    std::uint32_t threads = 1;      ///< Hardware threads, within the affinity mask and the control group's quota.
    std::uint64_t cache_bytes = 0;  ///< All level 2 and 3 caches that those threads reach, or 0 if that is unknown.
};

Processors usable_processors();

}  // namespace adit::os
