#pragma once

#include "algo/cache_store.hpp"
#include "gpu/card.hpp"
#include "gpu/dataset/kernel.hpp"
#include "search/processor.hpp"

namespace adit::gpu {

/// The searcher for a family that reads a dataset.
std::unique_ptr<Searcher> make_dataset_searcher(const DatasetKernel& kernel, const Card& card,
                                                const Algorithm& algorithm, Purpose purpose, CacheStore& caches,
                                                Reporter& reporter);

}  // namespace adit::gpu
