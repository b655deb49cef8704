#include "gpu/progpow/kernel.hpp"

#include "gpu/ethash/recipe.hpp"
#include "gpu/progpow/program_code.hpp"

namespace adit::gpu {
namespace {

constexpr u32 progpow_entry_bytes = progpow::entry_words * sizeof(u32);
static_assert(DatasetLayout::grain_bytes >= progpow::table_words * sizeof(u32), "the table lies in the first part");

u64 progpow_shared_bytes(const Shape& shape, const Traits& traits) {
    const u32 thread_words =
        shape.parked_words + (traits.nvidia_sm != 0 || shape.exchange != Exchange::local_memory ? 0 : 2);
    return (progpow::table_words * shape.table_copies + shape.threads * thread_words) * sizeof(u32);
}

/// A group with two lanes in each thread that has a multiprocessor to itself, and as many copies of the table as fit.
/// Two copies would cost more in addressing than they save.
Shape large_shape(u32 threads, u32 max_registers, const Traits& traits) {
    Shape shape{.threads = threads,
                .max_registers = max_registers,
                .thread_lanes = 2,
                .passes = 8,
                .exchange = traits.exchange()};
    for (const auto& [copies, parked] : {std::pair{8, 16}, {4, 16}, {4, 14}, {1, 16}}) {
        shape.table_copies = copies;
        shape.parked_words = parked;
        if (progpow_shared_bytes(shape, traits) <= traits.max_shared_bytes) break;
    }
    return shape;
}

Shape small_shape(u32 threads, u32 max_registers = 0) {
    return {.threads = threads, .max_registers = max_registers, .thread_lanes = 2, .parked_words = 16};
}

std::vector<Shape> progpow_shapes(const Algorithm& algorithm, const Traits& traits) {
    if (!traits.is_gpu) return {{.threads = 32}};
    // Half the registers leave room for more threads. Four lanes in a thread would be a tenth slower.
    if (traits.nvidia_sm != 0 && algorithm.progpow().registers <= 16)
        return {small_shape(256, 64), large_shape(1024, 64, traits)};
    // A hash waits for memory in every round, so a multiprocessor takes as many as its registers allow.
    const Shape largest = large_shape(640, 96, traits);
    if (traits.nvidia_sm != 0) {
        const bool fits = progpow_shared_bytes(largest, traits) <= traits.max_shared_bytes;
        return {fits ? largest : small_shape(320, 96), large_shape(512, 128, traits), {256, 64}};
    }
    std::vector<Shape> shapes{small_shape(256)};
    // A barrier waits for the slowest read of the group, so small groups suit it.
    if (traits.exchange() == Exchange::local_memory) shapes.push_back(small_shape(128));
    if (largest.table_copies > 1) shapes.push_back(largest);
    // Intel's cards halve a thread's registers for a team of 16.
    if (traits.exchange() != Exchange::intel_sub_group) shapes.push_back({256});
    if (traits.max_group_threads < 256) shapes.push_back({64});
    return shapes;
}

Source progpow_source(const Algorithm& algorithm, u64 program_number, const DatasetLayout& layout, const Shape& shape,
                      const Traits& traits) {
    SourceBuilder builder(traits, "search_progpow", shape.threads, shape.max_registers);
    layout.include_in(builder);
    define_progpow_program(builder, algorithm.progpow(), program_number);
    builder.define("ENTRIES", layout.table.bytes / progpow_entry_bytes).define("TABLE_COPIES", shape.table_copies);
    builder.define("THREAD_LANES", shape.thread_lanes).define("PASSES", shape.passes);
    builder.define("PARKED_WORDS", shape.parked_words)
        .include_teams(progpow::lanes / shape.thread_lanes, shape.exchange);
    builder.large_shared(progpow_shared_bytes(shape, traits));
    return builder.include_keccak(32).include("progpow/search.cl").source();
}

}  // namespace

const DatasetKernel& progpow_kernel() {
    static const DatasetKernel kernel{.recipe = ethash_recipe(),
                                      .entry_bytes = progpow_entry_bytes,
                                      .reads = [](const Algorithm& algorithm) { return algorithm.progpow().rounds; },
                                      .shapes = progpow_shapes,
                                      .shared_bytes = progpow_shared_bytes,
                                      .source = progpow_source};
    return kernel;
}

}  // namespace adit::gpu
