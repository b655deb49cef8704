#include "pool/rotation.hpp"

#include <algorithm>

namespace adit::pool {

std::optional<Rotation::Step> Rotation::after_failure(size_t index, Progress progress, bool is_lasting) {
    if (index != index_ || progress == Progress::stable) failures_ = 0;
    index_ = index;
    if (progress != Progress::none) idle_rounds_ = 0;
    // Some pools hang up on every stale share, and a pause would only cost hashes.
    if (progress == Progress::stable && !is_lasting) return Step{index_, {}};
    if (++failures_ < settings_.retries && !is_lasting) return Step{index_, pause()};

    failures_ = 0;
    if (++index_ < settings_.pools.size()) return Step{index_, {}};
    if (settings_.give_up_after_last_pool) return std::nullopt;
    index_ = 0;
    if (progress == Progress::none) ++idle_rounds_;
    return Step{index_, pause()};
}

Duration Rotation::pause() const {
    // Other miners' scripts ask for no pause at all, which must not become a busy loop against the pool.
    const Duration first = std::max(settings_.retry_pause, Duration(10));
    const Duration limit = std::max(settings_.retry_pause_limit, first);
    Duration pause = first;
    for (u32 round = 0; round < idle_rounds_ && pause < limit; ++round) pause *= 2;
    return std::min(pause, limit);
}

}  // namespace adit::pool
