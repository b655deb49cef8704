#pragma once

#include <future>
#include <thread>

#include "gpu/ethash/dataset.hpp"

namespace adit::gpu {

/// A dataset that is built on a thread of its own while the card mines the epoch before it.
class DatasetAhead {
public:
    DatasetAhead(const Card& card, const DatasetLayout& layout, CacheStore& caches);

    const ethash::Epoch& epoch() const { return epoch_; }

    /// Waits for the build, once. Null if it failed, which a build in the foreground will then explain.
    /// Throws Cancelled if `stop` fires first.
    std::unique_ptr<Dataset> take(Reporter& reporter, const std::stop_token& stop);

private:
    struct BuildTime final : Reporter {
        void dataset_built(const TableKey& /*table*/, double build_seconds) override { seconds = build_seconds; }
        double seconds = 0;
    };

    ethash::Epoch epoch_;
    BuildTime time_;
    std::future<std::unique_ptr<Dataset>> dataset_;
    std::jthread builder_;
};

}  // namespace adit::gpu
