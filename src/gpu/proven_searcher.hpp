#pragma once

#include "algo/cache_store.hpp"
#include "gpu/card.hpp"
#include "search/searcher.hpp"

namespace adit::gpu {

using MakeSearcher = std::function<std::unique_ptr<Searcher>()>;

/// A searcher from `make` whose first preparation proves the card's way of exchanging words, by known answers and then
/// by the CPU's hashes of the real work. If that way is wrong, or its kernels ever fail to compile, the card gives it
/// up and the searcher is made again. Local memory is the last way.
std::unique_ptr<Searcher> make_proven_searcher(MakeSearcher make, Card& card, CacheStore& caches, Reporter& reporter);

}  // namespace adit::gpu
