#pragma once

#include "cli/commands.hpp"
#include "server/server.hpp"

namespace adit::cli {

/// What the options say about the local pool.
inline server::Settings local_pool_settings(const Settings& settings, const Algorithm& algorithm,
                                            u64 usual_difficulty) {
    server::Settings pool{.algorithm = &algorithm,
                          .height = settings.height,
                          .difficulty = settings.difficulty.value_or(usual_difficulty),
                          .jobs_per_height = settings.jobs_per_height};
    if (settings.listen) pool.listen = *settings.listen;
    if (settings.job_interval)
        pool.job_interval = std::chrono::round<std::chrono::milliseconds>(*settings.job_interval);
    return pool;
}

}  // namespace adit::cli
