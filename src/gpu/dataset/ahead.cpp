#include "gpu/dataset/ahead.hpp"

#include "core/error.hpp"
#include "gpu/pace.hpp"

namespace adit::gpu {

DatasetAhead::DatasetAhead(DatasetBuilder& builder, std::unique_ptr<Dataset> dataset) : dataset_(std::move(dataset)) {
    std::packaged_task build(
        [this, &builder](const std::stop_token& stop) { builder.build(*dataset_, time_, stop, awaited_.get_token()); });
    built_ = build.get_future();
    thread_ = std::jthread(std::move(build));
}

std::unique_ptr<Dataset> DatasetAhead::take(Reporter& reporter, const std::stop_token& stop) {
    awaited_.request_stop();
    await(built_, stop);
    try {
        built_.get();
        reporter.dataset_built(layout().table, time_.seconds);
        return std::move(dataset_);
    } catch (const Error&) {
        return nullptr;
    }
}

}  // namespace adit::gpu
