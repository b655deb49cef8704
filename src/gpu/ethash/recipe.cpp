#include "gpu/ethash/recipe.hpp"

#include "algo/ethash/light_cache.hpp"

namespace adit::gpu {
namespace {

Source items_source(const TableKey& table, const Traits& traits) {
    const auto epoch = ethash::Epoch::of(table);
    SourceBuilder builder(traits, "build_dataset", traits.nvidia_sm != 0 ? 128 : 64);
    builder.define("TABLE_PARTS", 1).define("PART_BLOCKS", epoch.cache_bytes() / 16);
    builder.define_code("TABLE_LOAD", "load_often").include("table.cl");
    include_walk(builder, ethash::row_bytes, epoch.parents, epoch.cache_rows, traits.exchange());
    return builder.include("ethash/dataset.cl").source();
}

void write_light_cache(const TableKey& table, CacheStore& caches, const std::stop_token& stop,
                       const std::function<void(ByteView)>& write) {
    write(bytes_of(light_cache(caches, ethash::Epoch::of(table), stop)->rows()));
}

}  // namespace

const DatasetRecipe& ethash_recipe() {
    static constexpr DatasetRecipe recipe{ethash::row_bytes, items_source, write_light_cache};
    return recipe;
}

void include_walk(SourceBuilder& builder, u32 entry_bytes, u32 steps, u32 entries, Exchange exchange) {
    builder.include_teams(entry_bytes / 16, exchange).define("WALK_STEPS", steps).define("WALK_ENTRIES", entries);
    builder.include_keccak().include("fnv.cl").include("ethash/walk.cl");
}

}  // namespace adit::gpu
