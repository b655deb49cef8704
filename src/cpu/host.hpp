#pragma once

#include <string>

#include "core/bytes.hpp"

namespace adit::cpu {

/// The part of the machine that this process may use.
struct Host {
    std::string name;
    u32 threads = 1;       ///< Hardware threads, within the affinity mask and the control group's quota.
    u64 cache_bytes = 0;   ///< All level 2 and 3 caches that those threads reach, or 0 if that is unknown.
    u64 memory_bytes = 0;  ///< Installed.

    static Host detect();
};

}  // namespace adit::cpu
