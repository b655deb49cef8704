#pragma once

#include <future>
#include <thread>

#include "gpu/dataset/builder.hpp"

namespace adit::gpu {

/// A dataset that is built on a thread of its own while the card mines with the one before it.
class DatasetAhead {
public:
    /// Nothing else may use `builder` until take() has returned or this has ended.
    DatasetAhead(DatasetBuilder& builder, std::unique_ptr<Dataset> dataset);

    const DatasetLayout& layout() const { return dataset_->layout(); }

    /// Hurries the build and waits for it, once. Null if it failed, which a build in the foreground will then explain.
    /// Throws Cancelled if `stop` fires first.
    std::unique_ptr<Dataset> take(Reporter& reporter, const std::stop_token& stop);

private:
    struct BuildTime final : Reporter {
        void dataset_built(const TableKey& /*table*/, double build_seconds) override { seconds = build_seconds; }
        double seconds = 0;
    };

    std::unique_ptr<Dataset> dataset_;
    BuildTime time_;
    std::stop_source awaited_;
    std::future<void> built_;
    std::jthread thread_;
};

}  // namespace adit::gpu
