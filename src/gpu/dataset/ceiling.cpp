#include "gpu/dataset/ceiling.hpp"

#include "gpu/ceiling.hpp"

namespace adit::gpu {

double dataset_ceiling(const Card& card, const DatasetKernel& kernel, const Algorithm& algorithm,
                       const Dataset& dataset, const std::stop_token& stop) {
    const u32 lanes = kernel.entry_bytes / 16;
    SourceBuilder builder(card.traits(), "read_entries", ceiling_threads);
    dataset.layout().include_in(builder);
    builder.define("READ_LANES", lanes).define("ENTRIES", dataset.layout().held_bytes / kernel.entry_bytes);
    std::vector<Argument> parts;
    dataset.pass_to(parts);
    return thread_step_rate(card, ceiling_source(builder), parts, stop) / lanes / kernel.reads(algorithm);
}

}  // namespace adit::gpu
