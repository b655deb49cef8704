#include "gpu/cryptonight/ceiling.hpp"

#include <algorithm>
#include <cmath>

#include "gpu/ceiling.hpp"

namespace adit::gpu {
namespace {

double float_ceiling(const Card& card, const cryptonight::Variant& variant, const std::stop_token& stop) {
    constexpr u32 step_operations = 512;
    // An iteration has 64 cells. Each has 32 terms of 17 operations, less 8 additions to zero, and 4 divisions of 8.
    constexpr double iteration_operations = 64 * (32 * 17 - 8 + 4 * 8);
    SourceBuilder builder(card.traits(), "add_floats", ceiling_threads);
    builder.define("FLOAT_STEP_OPERATIONS", step_operations);
    return thread_step_rate(card, ceiling_source(builder), {}, stop) * step_operations /
           (iteration_operations * variant.iterations);
}

double update_ceiling(const Card& card, const cryptonight::Variant& variant, const std::deque<Batch>& batches,
                      double pad_chains, const std::stop_token& stop) {
    const u32 lanes = card.traits().is_gpu ? 4 : 1;
    SourceBuilder builder(card.traits(), "update_blocks", ceiling_threads);
    builder.define("CHAIN_BLOCKS", variant.scratchpad_bytes / 16 / static_cast<u32>(std::ceil(pad_chains)));
    builder.define("CHAIN_LANES", lanes);
    const KernelPtr kernel = await_kernel(compile_soon(card, ceiling_source(builder)), stop);
    const auto sink = card.device().allocate(sizeof(u32));

    const auto chains_of = [&](const Batch& batch) {
        return static_cast<u32>(std::ceil(batch.capacity() * pad_chains));
    };
    std::vector<Queue*> queues;
    double chains = 0;
    for (const Batch& batch : batches) {
        queues.push_back(&batch.queue());
        chains += chains_of(batch);
    }
    const auto launch = [&](u32 steps) {
        for (const Batch& batch : batches) {
            const u32 count = chains_of(batch);
            batch.queue().launch(*kernel, static_cast<u32>(divide_up(u64{count} * lanes, ceiling_threads)),
                                 std::array<Argument, 4>{sink.get(), steps, batch.pads(), count});
        }
    };
    return step_rate(queues, launch, stop) * chains / (variant.heavy ? 3 : 2) / variant.iterations;
}

}  // namespace

double cryptonight_ceiling(const Card& card, const cryptonight::Variant& variant, const std::deque<Batch>& batches,
                           const std::stop_token& stop) {
    if (variant.base == cryptonight::Base::gpu) return float_ceiling(card, variant, stop);
    // Too few chains measure the memory's latency, and too many crowd each other out of the cache.
    double ceiling = 0;
    for (const double pad_chains : {0.75, 1.0, 2.0, 4.0})
        ceiling = std::max(ceiling, update_ceiling(card, variant, batches, pad_chains, stop));
    return ceiling;
}

}  // namespace adit::gpu
