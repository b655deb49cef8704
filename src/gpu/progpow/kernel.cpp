#include "gpu/progpow/kernel.hpp"

#include "gpu/progpow/program_code.hpp"

namespace adit::gpu {
namespace {

u64 progpow_shared_bytes(const Shape& shape, const Traits& traits) {
    const u32 thread_words = (shape.thread_lanes > 1 ? 17 : 0) + (traits.nvidia_sm != 0 ? 0 : 1);
    return (progpow::table_words * shape.table_copies + shape.threads * thread_words) * sizeof(u32);
}

std::vector<Shape> progpow_shapes(const Traits& traits) {
    if (!traits.is_gpu) return {{.threads = 32}};
    if (traits.nvidia_sm == 0) return {{256}, {128}, {64}};
    // With room for 8 copies of the table, one large group has the multiprocessor to itself. A hash waits for memory
    // in every round, so the group is as large as registers and shared memory allow.
    return {{.threads = 640, .max_registers = 96, .table_copies = 8, .thread_lanes = 2, .passes = 8},
            {.threads = 512, .max_registers = 128, .table_copies = 8, .thread_lanes = 2, .passes = 8},
            {.threads = 128, .max_registers = 56}};
}

Source progpow_source(const Algorithm& algorithm, u64 program_number, const DatasetLayout& layout, const Shape& shape,
                      const Traits& traits) {
    SourceBuilder builder(traits, "search_kawpow", shape.threads, shape.max_registers);
    layout.include_in(builder);
    define_progpow_program(builder, algorithm.progpow(), program_number);
    builder.define("ENTRIES", layout.epoch.dataset_pages / 2).define("TABLE_COPIES", shape.table_copies);
    builder.define("THREAD_LANES", shape.thread_lanes).define("PASSES", shape.passes);
    builder.large_shared(static_cast<u32>(progpow_shared_bytes(shape, traits)));
    return builder.include_keccak(32).include("progpow/search.cl").source();
}

}  // namespace

const DatasetKernel& progpow_kernel() {
    static constexpr DatasetKernel kernel{progpow::entry_words * sizeof(u32), progpow::rounds, progpow_shapes,
                                          progpow_shared_bytes, progpow_source};
    return kernel;
}

}  // namespace adit::gpu
