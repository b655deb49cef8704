#pragma once

#include <mutex>
#include <thread>

#include "algo/ethash/cache_store.hpp"
#include "algo/work.hpp"

namespace adit::engine {

struct NextEpoch {
    Work first_work;
    bool is_near = false;  ///< False where the work has no height, and the change may come at any time.
};

/// The epoch after that of `work`, if it is time to prepare for it: in the last minutes of the epoch, and always for
/// work without a height.
std::optional<NextEpoch> next_epoch_after(const Work& work);

/// Builds light caches on a thread of its own, which exists only once one is asked for.
class CacheBuilder {
public:
    /// `caches` outlives the builder.
    explicit CacheBuilder(ethash::CacheStore& caches) : caches_(caches) {}

    /// Returns at once. It replaces any request that has not been begun, and does nothing if the last was the same.
    void request(const ethash::Epoch& epoch);

private:
    void run(const std::stop_token& stop);

    ethash::CacheStore& caches_;
    std::mutex mutex_;
    std::condition_variable_any requested_;
    std::optional<ethash::Epoch> wanted_;
    std::jthread thread_;
};

}  // namespace adit::engine
