#include "gpu/fishhash/kernel.hpp"

#include "algo/ethash/epoch.hpp"
#include "gpu/ethash/recipe.hpp"
#include "hash/blake3.hpp"

namespace adit::gpu {
namespace {

/// The nonce ends the input, so this many words of the last block come before it.
u32 words_before_nonce(const Algorithm& algorithm) {
    return algorithm.facts().nonce_offset % blake3::block_bytes / sizeof(u32);
}

u32 fishhash_header_words(const Algorithm& algorithm) {
    return static_cast<u32>(divide_up(blake3::iv.size() + words_before_nonce(algorithm), 2) * 2);
}

Bytes fishhash_header(const Work& work) {
    const blake3::LastBlock last = blake3::all_but_last_block(work.input);
    Bytes header(sizeof last.chain + sizeof last.words);
    store(header.data(), last.chain);
    store(header.data() + sizeof last.chain, last.words);
    header.resize(fishhash_header_words(*work.algorithm) * sizeof(u32));
    return header;
}

u64 fishhash_shared_bytes(const Shape& shape, const Traits&) {
    return shape.threads * (64 + 32 + 3 * 4);
}

std::vector<Shape> fishhash_shapes(const Algorithm&, const Traits& traits) {
    if (!traits.is_gpu) return {{.threads = 32}};
    return {traits.nvidia_sm == 0 ? Shape{64} : Shape{128, 64}};
}

Source fishhash_source(const Algorithm& algorithm, u64, const DatasetLayout& layout, const Shape& shape,
                       const Traits& traits) {
    const fishhash::Parameters& parameters = algorithm.fishhash();
    SourceBuilder builder(traits, "search_fishhash", shape.threads, shape.max_registers);
    builder.define("HEADER_WORDS", fishhash_header_words(algorithm))
        .define("HASH_IS_LITTLE_ENDIAN", algorithm.hash_order() == std::endian::little);
    layout.include_in(builder);
    builder.define("NONCE_WORD", words_before_nonce(algorithm))
        .define("NONCE_IS_BIG_ENDIAN", algorithm.facts().nonce_order == std::endian::big)
        .define("START_IS_WIDE", parameters.frame == fishhash::Frame::iron_fish)
        .define("PICKS_BY_WHOLE_MIX", parameters.picks_by_whole_mix)
        .define("PAGES", layout.table.bytes / ethash::page_bytes);
    builder.define_list("BLAKE3_IV", blake3::iv).define_list("BLAKE3_ORDER", blake3::order);
    builder.define_list("BLAKE_QUADS", blake::quads).include("fishhash/blake3.cl");
    return builder.include_teams(8, shape.exchange).include("fnv.cl").include("fishhash/search.cl").source();
}

}  // namespace

const DatasetKernel& fishhash_kernel() {
    static const DatasetKernel kernel{
        .recipe = ethash_recipe(),
        .entry_bytes = ethash::page_bytes,
        .reads = [](const Algorithm&) { return fishhash::rounds * fishhash::pages_per_round; },
        .shapes = fishhash_shapes,
        .shared_bytes = fishhash_shared_bytes,
        .source = fishhash_source,
        .header = fishhash_header};
    return kernel;
}

}  // namespace adit::gpu
