#include "gpu/ethash/tuner.hpp"

#include <bit>

#include "gpu/pace.hpp"
#include "gpu/race.hpp"

namespace adit::gpu {
namespace {

/// A choice serves many epochs, but one made on the self-test's small dataset says nothing of a real one.
std::string subject_of(std::span<const Shape> shapes, const Work& work, const Dataset& dataset) {
    std::string subject = fmt::format("{} below 2^{} bytes in {} parts:", work.algorithm->name,
                                      std::bit_width(work.table.bytes), dataset.layout().parts);
    for (const Shape& shape : shapes) subject += " " + shape.name();
    return subject;
}

}  // namespace

ShapedKernels fastest_shape(const Card& card, std::span<const Shape> shapes, const StartKernels& start,
                            const Work& work, const Dataset& dataset, const std::stop_token& stop) {
    std::vector<std::unique_ptr<KernelSeries>> series(shapes.size());
    const auto kernels_of = [&](u64 i) -> std::unique_ptr<KernelSeries>& {
        if (!series.at(i)) series[i] = start(shapes[i]);
        return series[i];
    };

    Launcher launcher(card.device());
    launcher.set_header(work.header());
    // Whole waves of each shape's groups, so that none is timed with compute units idle.
    std::vector<u64> nonces;
    for (const Shape& shape : shapes) nonces.push_back(u64{card.traits().compute_units} * shape.group_nonces());
    const auto rate_of = [&](u64 i) {
        const SearchKernel search{kernels_of(i)->get(work.program_number(), stop), shapes[i].group_nonces(), &dataset};
        const auto launch = [&] { launcher.start(search, {0, nonces[i]}, 0); };
        return time_trial(std::array{&launcher.queue()}, nonces[i], launch, stop);
    };
    const auto tune = [&] {
        for (u64 i = 0; i < shapes.size(); ++i) kernels_of(i);
        // A driver that is compiling may hold up the launches that are timed.
        for (const auto& kernels : series) kernels->await_compilers(stop);
        return race(shapes.size(), rate_of);
    };
    const u64 choice = card.tuned(subject_of(shapes, work, dataset), tune, rate_of);
    return {shapes[choice], std::move(kernels_of(choice))};
}

}  // namespace adit::gpu
