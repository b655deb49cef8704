#include "gpu/dataset/kernel.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace adit::gpu {

std::string Shape::name() const {
    std::string text = fmt::format("{} threads", threads);
    if (max_registers != 0) text += fmt::format(", {} registers", max_registers);
    if (table_copies != 1) text += fmt::format(", {} tables", table_copies);
    if (thread_lanes != 1) text += fmt::format(", {} lanes", thread_lanes);
    if (passes != 1) text += fmt::format(", {} passes", passes);
    if (reads != 0) text += fmt::format(", {} reads", reads);
    if (uses_tensor_cores) text += ", tensor cores";
    if (exchange != Exchange::local_memory) text += fmt::format(", {}", names_of(exchange).words);
    return text;
}

Bytes plain_header(const Work& work) {
    return work.input;
}

std::vector<Shape> candidate_shapes(const DatasetKernel& kernel, const Algorithm& algorithm, const Traits& traits,
                                    std::optional<u32> threads) {
    constexpr u32 warp_threads = 32;
    if (threads && (*threads == 0 || *threads % warp_threads != 0))
        throw InputError("{} needs a multiple of {} threads in a block, not {}", algorithm.name, warp_threads,
                         *threads);

    std::vector<Shape> shapes;
    const auto add_shapes_for = [&](const Traits& device) {
        for (Shape shape : kernel.shapes(algorithm, device)) {
            if (threads)
                shape = {.threads = *threads, .reads = shape.reads, .uses_tensor_cores = shape.uses_tensor_cores};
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

}  // namespace adit::gpu
