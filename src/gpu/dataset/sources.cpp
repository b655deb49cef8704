#include "gpu/dataset/sources.hpp"

#include <algorithm>

#include "algo/ethash/hashimoto.hpp"
#include "core/error.hpp"
#include "gpu/dataset/kawpow_code.hpp"

namespace adit::gpu {
namespace {

constexpr u32 warp_threads = 32;

/// The shared memory that the kernels declare.
u64 shared_bytes_of(Family family, const Shape& shape, const Traits& traits) {
    if (family == Family::ethash) return shape.threads * (64 + 2 * 4 + 32);
    const u32 thread_words = (shape.thread_lanes > 1 ? 17 : 0) + (traits.nvidia_sm != 0 ? 0 : 1);
    return (kawpow::table_words * shape.table_copies + shape.threads * thread_words) * sizeof(u32);
}

std::vector<Shape> shapes_for(Family family, const Traits& traits) {
    if (!traits.is_gpu) return {{.threads = warp_threads}};
    // Elsewhere a team's barrier is the group's, which costs nothing if the group is one wavefront.
    if (traits.nvidia_sm == 0 && family == Family::ethash) return {{64}, {128}, {256}};
    if (traits.nvidia_sm == 0) return {{256}, {128}, {64}};
    if (family == Family::ethash) return {{128, 80}, {128, 128}};
    // With room for 8 copies of the table, one large group has the multiprocessor to itself. A hash waits for memory
    // in every round, so the group is as large as registers and shared memory allow.
    return {{.threads = 640, .max_registers = 96, .table_copies = 8, .thread_lanes = 2, .passes = 8},
            {.threads = 512, .max_registers = 128, .table_copies = 8, .thread_lanes = 2, .passes = 8},
            {.threads = 128, .max_registers = 56}};
}

void define_walk(SourceBuilder& builder, u32 entry_bytes, u32 steps, u32 entries) {
    builder.define("WALK_LANES", entry_bytes / 16).define("WALK_STEPS", steps).define("WALK_ENTRIES", entries);
    builder.include_keccak().include("ethash/walk.cl");
}

}  // namespace

std::vector<Shape> candidate_shapes(const Algorithm& algorithm, const Traits& traits, std::optional<u32> threads) {
    if (threads && (*threads == 0 || *threads % warp_threads != 0))
        throw InputError("{} needs a multiple of {} threads in a block, not {}", algorithm.name, warp_threads,
                         *threads);

    std::vector<Shape> shapes;
    for (Shape shape : shapes_for(algorithm.family(), traits)) {
        if (threads) shape = {.threads = *threads};
        const bool fits = shape.threads <= traits.max_group_threads &&
                          shared_bytes_of(algorithm.family(), shape, traits) <= traits.max_shared_bytes;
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

Source search_source(const Algorithm& algorithm, u64 program_number, const DatasetLayout& layout, const Shape& shape,
                     const Traits& traits) {
    const bool is_ethash = algorithm.family() == Family::ethash;
    SourceBuilder builder(traits, is_ethash ? "search_ethash" : "search_kawpow", shape.threads, shape.max_registers);
    layout.include_in(builder);
    if (is_ethash) {
        define_walk(builder, ethash::page_bytes, ethash::accesses, layout.epoch.dataset_pages);
        return builder.include("ethash/search.cl").source();
    }
    define_kawpow_program(builder, algorithm.kawpow(), program_number);
    builder.define("ENTRIES", layout.epoch.dataset_pages / 2).define("TABLE_COPIES", shape.table_copies);
    builder.define("THREAD_LANES", shape.thread_lanes).define("PASSES", shape.passes);
    builder.large_shared(static_cast<u32>(shared_bytes_of(Family::kawpow, shape, traits)));
    return builder.include_keccak(32).include("kawpow/search.cl").source();
}

}  // namespace adit::gpu
