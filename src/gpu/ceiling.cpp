#include "gpu/ceiling.hpp"

#include "gpu/kernel_series.hpp"
#include "gpu/pace.hpp"

namespace adit::gpu {

double thread_step_rate(const Card& card, const Source& source, std::span<const Argument> more,
                        const std::stop_token& stop) {
    const KernelPtr kernel = await_kernel(compile_soon(card, source), stop);
    const auto sink = card.device().allocate(sizeof(u32));
    const auto queue = card.device().make_queue();
    const u32 groups = card.traits().compute_units * (card.traits().is_gpu ? 2048 : 4);
    const auto launch = [&](u32 steps) {
        std::vector<Argument> arguments{sink.get(), steps};
        arguments.insert(arguments.end(), more.begin(), more.end());
        queue->launch(*kernel, groups, arguments);
    };
    return step_rate(std::array{queue.get()}, launch, stop) * groups * ceiling_threads;
}

}  // namespace adit::gpu
