#include "gpu/ethash/dataset_ahead.hpp"

#include "core/error.hpp"
#include "gpu/pace.hpp"

namespace adit::gpu {

DatasetAhead::DatasetAhead(const Card& card, const DatasetLayout& layout, CacheStore& caches) : epoch_(layout.epoch) {
    std::packaged_task build([this, &card, layout, &caches](const std::stop_token& stop) {
        return std::make_unique<Dataset>(card, layout, caches, time_, stop);
    });
    dataset_ = build.get_future();
    builder_ = std::jthread(std::move(build));
}

std::unique_ptr<Dataset> DatasetAhead::take(Reporter& reporter, const std::stop_token& stop) {
    await(dataset_, stop);
    try {
        std::unique_ptr<Dataset> dataset = dataset_.get();
        reporter.dataset_built(epoch_.key(), time_.seconds);
        return dataset;
    } catch (const Error&) {
        return nullptr;
    }
}

}  // namespace adit::gpu
