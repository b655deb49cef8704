#pragma once

#include "algo/ethash/cache_store.hpp"
#include "gpu/card.hpp"
#include "search/processor.hpp"

namespace adit::gpu {

/// The searcher for Ethash, Etchash and KawPow.
std::unique_ptr<Searcher> make_dataset_searcher(const Card& card, const Algorithm& algorithm, Purpose purpose,
                                                ethash::CacheStore& caches, Reporter& reporter);

}  // namespace adit::gpu
