#include "gpu/ethash/kernel.hpp"

#include "algo/ethash/hashimoto.hpp"
#include "gpu/ethash/recipe.hpp"

namespace adit::gpu {
namespace {

u64 ethash_shared_bytes(const Shape& shape, const Traits&) {
    return shape.threads * (64 + 2 * 4 + 32);
}

std::vector<Shape> ethash_shapes(const Algorithm&, const Traits& traits) {
    if (!traits.is_gpu) return {{.threads = 32}};
    // A barrier for the group costs nothing if that is one wavefront.
    if (traits.nvidia_sm == 0) return {{64}, {128}, {256}};
    // 80 registers leave room for a fifth more threads, but the kernel fits them only from Turing to Hopper.
    if (traits.nvidia_sm < 75 || traits.nvidia_sm > 90) return {{128, 96}, {64, 96}};
    return {{128, 80}, {128, 96}};
}

Source ethash_source(const Algorithm&, u64, const DatasetLayout& layout, const Shape& shape, const Traits& traits) {
    SourceBuilder builder(traits, "search_ethash", shape.threads, shape.max_registers);
    layout.include_in(builder);
    include_walk(builder, ethash::page_bytes, ethash::accesses, ethash::Epoch::of(layout.table).dataset_pages,
                 shape.exchange);
    return builder.include("ethash/search.cl").source();
}

}  // namespace

const DatasetKernel& ethash_kernel() {
    static const DatasetKernel kernel{.recipe = ethash_recipe(),
                                      .entry_bytes = ethash::page_bytes,
                                      .reads = [](const Algorithm&) { return ethash::accesses; },
                                      .shapes = ethash_shapes,
                                      .shared_bytes = ethash_shared_bytes,
                                      .source = ethash_source};
    return kernel;
}

}  // namespace adit::gpu
