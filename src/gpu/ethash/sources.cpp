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

std::vector<Shape> ethash_shapes(const Algorithm&, const Traits& traits) {
    if (!traits.is_gpu) return {{.threads = warp_threads}};
    // A barrier for the group costs nothing if that is one wavefront.
    if (traits.nvidia_sm == 0) return {{64}, {128}, {256}};
    // 80 registers leave room for a fifth more threads, but the kernel fits them only from Turing to Hopper.
    if (traits.nvidia_sm < 75 || traits.nvidia_sm > 90) return {{128, 96}, {64, 96}};
    return {{128, 80}, {128, 96}};
}

void define_walk(SourceBuilder& builder, u32 entry_bytes, u32 steps, u32 entries, Exchange exchange) {
    builder.include_teams(entry_bytes / 16, exchange).define("WALK_STEPS", steps).define("WALK_ENTRIES", entries);
    builder.include_keccak().include("ethash/walk.cl");
}

Source ethash_source(const Algorithm&, u64, const DatasetLayout& layout, const Shape& shape, const Traits& traits) {
    SourceBuilder builder(traits, "search_ethash", shape.threads, shape.max_registers);
    layout.include_in(builder);
    define_walk(builder, ethash::page_bytes, ethash::accesses, layout.epoch.dataset_pages, shape.exchange);
    return builder.include("ethash/search.cl").source();
}

}  // namespace

std::string Shape::name() const {
    std::string text = fmt::format("{} threads", threads);
    if (max_registers != 0) text += fmt::format(", {} registers", max_registers);
    if (table_copies != 1) text += fmt::format(", {} tables", table_copies);
    if (thread_lanes != 1) text += fmt::format(", {} lanes", thread_lanes);
    if (passes != 1) text += fmt::format(", {} passes", passes);
    if (exchange != Exchange::local_memory) text += fmt::format(", {}", names_of(exchange).words);
    return text;
}

const DatasetKernel& ethash_kernel() {
    static constexpr DatasetKernel kernel{ethash::page_bytes, [](const Algorithm&) { return ethash::accesses; },
                                          ethash_shapes, ethash_shared_bytes, ethash_source};
    return kernel;
}

std::vector<Shape> candidate_shapes(const DatasetKernel& kernel, const Algorithm& algorithm, const Traits& traits,
                                    std::optional<u32> threads) {
    if (threads && (*threads == 0 || *threads % warp_threads != 0))
        throw InputError("{} needs a multiple of {} threads in a block, not {}", algorithm.name, warp_threads,
                         *threads);

    std::vector<Shape> shapes;
    const auto add_shapes_for = [&](const Traits& device) {
        for (Shape shape : kernel.shapes(algorithm, device)) {
            if (threads) shape = {.threads = *threads};
            shape.exchange = device.exchange();
            const bool fits = shape.threads <= device.max_group_threads &&
                              kernel.shared_bytes(shape, device) <= device.max_shared_bytes;
            if (fits && std::ranges::find(shapes, shape) == shapes.end()) shapes.push_back(shape);
        }
    };
    add_shapes_for(traits);
    if (traits.is_gpu) add_shapes_for(traits.with_barriers());
    if (shapes.empty())
        throw InputError("{}'s blocks do not fit the device, which takes {} threads and {} bytes of shared memory",
                         algorithm.name, traits.max_group_threads, traits.max_shared_bytes);
    return shapes;
}

Source dataset_source(const ethash::Epoch& epoch, const Traits& traits) {
    SourceBuilder builder(traits, "build_dataset", traits.nvidia_sm != 0 ? 128 : 64);
    builder.define("TABLE_PARTS", 1).define("PART_BLOCKS", epoch.cache_bytes() / 16);
    builder.define_code("TABLE_LOAD", "load_often").include("ethash/table.cl");
    define_walk(builder, ethash::row_bytes, epoch.parents, epoch.cache_rows, traits.exchange());
    return builder.include("ethash/dataset.cl").source();
}

}  // namespace adit::gpu
