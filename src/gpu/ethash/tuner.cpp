#include "gpu/ethash/tuner.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "gpu/pace.hpp"

namespace adit::gpu {
namespace {

constexpr int shape_trial_rounds = 3;

/// A later shape must win by more than the timing's noise.
constexpr double shape_margin = 1.005;

size_t race_shapes(const DatasetKernel& kernel, const Card& card, std::span<const Shape> shapes, const Work& work,
                   const Dataset& dataset, const std::stop_token& stop) {
    std::vector<std::shared_future<KernelPtr>> compiling;
    compiling.reserve(shapes.size());
    for (const Shape& shape : shapes)
        compiling.push_back(compile_soon(
            card, kernel.source(*work.algorithm, work.program_number(), dataset.layout(), shape, card.traits())));
    std::vector<SearchKernel> searches;
    searches.reserve(shapes.size());
    for (size_t i = 0; i < shapes.size(); ++i)
        searches.push_back({await_kernel(compiling[i], stop), shapes[i].group_nonces(), &dataset});

    Launcher launcher(card.device());
    launcher.set_header(work.header());
    // The shapes take turns, so that a clock that is still rising or already falling favours none.
    std::vector<double> rates(shapes.size());
    // Whole waves of every shape's groups, so that none is timed with compute units idle.
    u64 unit_nonces = 4096;
    for (const Shape& shape : shapes) unit_nonces = std::lcm(unit_nonces, shape.group_nonces());
    u64 nonces = card.traits().compute_units * unit_nonces;
    for (int round = 0; round < shape_trial_rounds; ++round) {
        for (size_t i = 0; i < shapes.size(); ++i) {
            const auto launch = [&] { launcher.start(searches[i], {0, nonces}, 0); };
            rates[i] = std::max(rates[i], time_trial(std::array{&launcher.queue()}, nonces, launch, stop));
        }
    }

    size_t best = 0;
    for (size_t i = 1; i < shapes.size(); ++i)
        if (rates[i] > rates[best] * shape_margin) best = i;
    return best;
}

}  // namespace

Shape fastest_shape(const DatasetKernel& kernel, const Card& card, std::span<const Shape> shapes, const Work& work,
                    const Dataset& dataset, const std::stop_token& stop) {
    // A choice serves many epochs, but one made on the self-test's small dataset says nothing of a real one.
    std::string subject = fmt::format("{} below 2^{} bytes in {} parts:", work.algorithm->name,
                                      std::bit_width(work.table.bytes), dataset.layout().parts);
    for (const Shape& shape : shapes)
        subject += fmt::format(" {}/{}/{}/{}/{}", shape.threads, shape.max_registers, shape.table_copies,
                               shape.thread_lanes, shape.passes);
    const u64 choice = card.tuned(subject, [&] { return race_shapes(kernel, card, shapes, work, dataset, stop); });
    return shapes[choice % shapes.size()];
}

}  // namespace adit::gpu
