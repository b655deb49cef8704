#include "gpu/ethash/sources.hpp"

#include <algorithm>

#include "algo/ethash/hashimoto.hpp"
#include "core/error.hpp"

namespace adit::gpu {
namespace {

constexpr u32 warp_threads = 32;

u64 ethash_shared_bytes(const Shape& shape, const Traits&) {
    return shape.threads * (64 + 2 * 4 + 32);
}

std::vector<Shape> ethash_shapes(const Traits& traits) {
    if (!traits.is_gpu) return {{.threads = warp_threads}};
    // Elsewhere a team's barrier is the group's, which costs nothing if the group is one wavefront.
    if (traits.nvidia_sm == 0) return {{64}, {128}, {256}};
    return {{128, 80}, {128, 128}};
}

void define_walk(SourceBuilder& builder, u32 entry_bytes, u32 steps, u32 entries) {
    builder.define("WALK_LANES", entry_bytes / 16).define("WALK_STEPS", steps).define("WALK_ENTRIES", entries);
    builder.include_keccak().include("ethash/walk.cl");
}

Source ethash_source(const Algorithm&, u64, const DatasetLayout& layout, const Shape& shape, const Traits& traits) {
    SourceBuilder builder(traits, "search_ethash", shape.threads, shape.max_registers);
    layout.include_in(builder);
    define_walk(builder, ethash::page_bytes, ethash::accesses, layout.epoch.dataset_pages);
    return builder.include("ethash/search.cl").source();
}

}  // namespace

const DatasetKernel& ethash_kernel() {
    static constexpr DatasetKernel kernel{ethash::page_bytes, ethash::accesses, ethash_shapes, ethash_shared_bytes,
                                          ethash_source};
    return kernel;
}

std::vector<Shape> candidate_shapes(const DatasetKernel& kernel, const Algorithm& algorithm, const Traits& traits,
                                    std::optional<u32> threads) {
    if (threads && (*threads == 0 || *threads % warp_threads != 0))
        throw InputError("{} needs a multiple of {} threads in a block, not {}", algorithm.name, warp_threads,
                         *threads);

    std::vector<Shape> shapes;
    for (Shape shape : kernel.shapes(traits)) {
        if (threads) shape = {.threads = *threads};
        const bool fits =
            shape.threads <= traits.max_group_threads && kernel.shared_bytes(shape, traits) <= traits.max_shared_bytes;
        if (fits && std::ranges::find(shapes, shape) == shapes.end()) shapes.push_back(shape);
    }
    if (shapes.empty())
        throw InputError("{}'s blocks do not fit the device, which takes {} threads and {} bytes of shared memory",
                         algorithm.name, traits.max_group_threads, traits.max_shared_bytes);
    return shapes;
}

Source dataset_source(const ethash::Epoch& epoch, const Traits& traits) {
    SourceBuilder builder(traits, "build_dataset", traits.nvidia_sm != 0 ? 128 : 64);
    builder.define("TABLE_PARTS", 1).define("PART_BLOCKS", epoch.cache_bytes() / 16);
    builder.define_code("TABLE_LOAD", "load_often").include("ethash/table.cl");
    define_walk(builder, ethash::row_bytes, epoch.parents, epoch.cache_rows);
    return builder.include("ethash/dataset.cl").source();
}

}  // namespace adit::gpu
