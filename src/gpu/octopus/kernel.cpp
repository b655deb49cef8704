#include "gpu/octopus/kernel.hpp"

#include "algo/octopus/parameters.hpp"
#include "gpu/ethash/recipe.hpp"
#include "gpu/octopus/product.hpp"
#include "gpu/octopus/transform.hpp"

namespace adit::gpu {
namespace {

u64 octopus_shared_bytes(const Shape& shape, const Traits&) {
    return u64{shape.threads} * 128;
}

std::vector<Shape> octopus_shapes(const Algorithm&, const Traits& traits) {
    if (!traits.is_gpu) return {{.threads = 32, .reads = 4}};
    if (traits.nvidia_sm == 0) return {{.threads = 64, .reads = 4}, {.threads = 256, .reads = 4}};
    if (traits.nvidia_sm < 75) return {{.threads = 128, .max_registers = 128, .reads = 8}};
    // The transform races too, since the GTX 16 series only imitates tensor cores.
    return {{.threads = 128, .max_registers = 128, .reads = 8, .uses_tensor_cores = true},
            {.threads = 256, .max_registers = 128, .reads = 8, .uses_tensor_cores = true},
            {.threads = 128, .max_registers = 128, .reads = 4}};
}

Source octopus_source(const Algorithm&, u64, const DatasetLayout& layout, const Shape& shape, const Traits& traits) {
    SourceBuilder builder(traits, "search_octopus", shape.threads, shape.max_registers);
    layout.include_in(builder);
    builder.include_teams(8, shape.exchange).include_keccak().include("fnv.cl");
    builder.define("PRIME", octopus::prime).include("octopus/polynomial.cl");
    if (shape.uses_tensor_cores)
        include_product(builder, shape.threads);
    else
        include_transform(builder);
    builder.define("PAGES", layout.table.bytes / octopus::page_bytes).define("TEAM_HASHES", shape.reads / 2);
    return builder.large_shared(octopus_shared_bytes(shape, traits)).include("octopus/search.cl").source();
}

Bytes octopus_job_tables(const Work& work, const Shape& shape) {
    return shape.uses_tensor_cores ? product_tables(work.header()) : transform_tables(work.header());
}

}  // namespace

const DatasetKernel& octopus_kernel() {
    static const DatasetKernel kernel{.recipe = ethash_recipe(),
                                      .entry_bytes = octopus::page_bytes,
                                      .reads = [](const Algorithm&) { return octopus::accesses; },
                                      .shapes = octopus_shapes,
                                      .shared_bytes = octopus_shared_bytes,
                                      .source = octopus_source,
                                      .job_tables = octopus_job_tables};
    return kernel;
}

}  // namespace adit::gpu
