#include "gpu/autolykos/kernel.hpp"

#include "algo/autolykos/reference.hpp"
#include "hash/blake.hpp"
#include "hash/blake2b.hpp"

namespace adit::gpu {
namespace {

/// With this share of the entries missing, one nonce in 82 needs none of them. A card then keeps about 5% of its rate,
/// and no more by computing them.
constexpr double most_missing_entries = 0.125;

void include_entry(SourceBuilder& builder, const Traits& traits) {
    // Compilers for CPUs would take many seconds over the unrolled rounds.
    builder.define("UNROLLS_ROUNDS", traits.is_gpu);
    builder.define_list("BLAKE2B_IV", blake2b::iv).define_list("BLAKE2B_INITIAL_STATE", blake2b::initial_state);
    builder.define_list("BLAKE_ORDER", blake::order).define_list("BLAKE_QUADS", blake::quads);
    builder.include("autolykos/blake2b.cl").define("PAD_NUMBERS", autolykos::pad_numbers).include("autolykos/entry.cl");
}

Source entries_source(const TableKey&, const Traits& traits) {
    SourceBuilder builder(traits, "build_table", traits.nvidia_sm != 0 ? 128 : 64);
    include_entry(builder, traits);
    return builder.include("autolykos/table.cl").source();
}

void write_height(const TableKey& table, CacheStore&, const std::stop_token&,
                  const std::function<void(ByteView)>& write) {
    write(bytes_of(std::array{autolykos::Table::of(table).height}));
}

constexpr DatasetRecipe autolykos_recipe{.item_bytes = autolykos::entry_bytes,
                                         .source = entries_source,
                                         .seed = write_height,
                                         .is_arithmetic = true,
                                         .most_missing = most_missing_entries};

Bytes autolykos_header(const Work& work) {
    Bytes header = work.input;
    std::ranges::copy(bytes_of(std::array<u32, 2>{autolykos::Table::of(work.table).height}),
                      std::back_inserter(header));
    return header;
}

/// With the marks of skipped nonces, which only a card that lacks entries has.
u64 autolykos_shared_bytes(const Shape& shape, const Traits&) {
    return shape.threads * (2 * autolykos::entry_bytes + 2 * 4) + 16;
}

std::vector<Shape> autolykos_shapes(const Algorithm&, const Traits& traits) {
    if (!traits.is_gpu) return {{.threads = 32}};
    return {traits.nvidia_sm == 0 ? Shape{64} : Shape{256, 128}};
}

Source autolykos_source(const Algorithm&, u64, const DatasetLayout& layout, const Shape& shape, const Traits& traits) {
    SourceBuilder builder(traits, "search_autolykos", shape.threads, shape.max_registers);
    builder.define("HEADER_WORDS", 10);
    layout.include_in(builder);
    include_entry(builder, traits);
    builder.define("ENTRIES", layout.table.bytes / autolykos::entry_bytes)
        .define("HELD_ENTRIES", layout.held_bytes / autolykos::entry_bytes);
    return builder.include_teams(2, shape.exchange).include("autolykos/search.cl").source();
}

}  // namespace

const DatasetKernel& autolykos_kernel() {
    static constexpr DatasetKernel kernel{.recipe = autolykos_recipe,
                                          .entry_bytes = autolykos::entry_bytes,
                                          .reads = [](const Algorithm&) { return 1 + autolykos::summed_entries; },
                                          .shapes = autolykos_shapes,
                                          .shared_bytes = autolykos_shared_bytes,
                                          .source = autolykos_source,
                                          .header = autolykos_header};
    return kernel;
}

}  // namespace adit::gpu
