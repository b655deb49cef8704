#pragma once

#include "algo/cache_store.hpp"
#include "gpu/dataset/dataset.hpp"
#include "gpu/dataset/kernel.hpp"
#include "gpu/kernel_series.hpp"
#include "search/searcher.hpp"

namespace adit::gpu {

/// Computes datasets on the card, one at a time. It keeps its kernel for as long as that stays the same.
class DatasetBuilder {
public:
    DatasetBuilder(const Card& card, const DatasetRecipe& recipe, CacheStore& caches)
        : card_(card), recipe_(recipe), caches_(caches) {}

    /// The card needs no room beside the dataset. Throws OutOfMemory before any long work if it has none even for a
    /// few buffers, and Cancelled if `stop` fires.
    ///
    /// Given `awaited`, the card is mining. Until that fires, a build that needs arithmetic alone trickles: few threads
    /// take their time over it, with what the search leaves idle.
    void build(const Dataset& dataset, Reporter& reporter, const std::stop_token& stop,
               const std::stop_token& awaited = {});

private:
    struct ItemKernel;
    class Detour;

    /// The items from `first` on.
    void compute(const Dataset& dataset, const ItemKernel& items, u32 first, Reporter& reporter,
                 const std::stop_token& stop, const std::stop_token& awaited) const;

    bool runs_queues_at_once(const Dataset& dataset, const ItemKernel& items) const;

    const Card& card_;
    const DatasetRecipe& recipe_;
    CacheStore& caches_;
    std::string kept_text_;
    std::shared_future<KernelPtr> kept_kernel_;
    std::optional<bool> may_trickle_;  ///< Found out in the first build.
};

}  // namespace adit::gpu
