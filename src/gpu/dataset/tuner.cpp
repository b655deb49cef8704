#include "gpu/dataset/tuner.hpp"

#include <bit>

#include "gpu/pace.hpp"
#include "gpu/race.hpp"

namespace adit::gpu {
namespace {

/// A choice serves many epochs, but one made on the self-test's small dataset says nothing of a real one.
std::string subject_of(std::span<const Shape> shapes, const Work& work, const Dataset& dataset) {
    std::string subject = fmt::format("{} below 2^{} bytes in {} parts, lacking below 2^{}:", work.algorithm->name,
                                      std::bit_width(work.table.bytes), dataset.layout().parts,
                                      std::bit_width(dataset.layout().missing_bytes()));
    for (const Shape& shape : shapes) subject += " " + shape.name();
    return subject;
}

/// Whole waves of a shape's groups, so that none is timed with compute units idle.
u64 first_trial_nonces(const Card& card, const Shape& shape) {
    return u64{card.traits().compute_units} * shape.group_nonces();
}

double time_search(Launcher& launcher, const SearchKernel& search, const Work& work, u64& nonces,
                   const std::stop_token& stop) {
    launcher.set_input({search, work});
    return time_trial(std::array{&launcher.queue()}, nonces, [&] { launcher.start(search, {0, nonces}, 0); }, stop);
}

}  // namespace

double trial_rate(const Card& card, const SearchKernel& search, const Work& work, const std::stop_token& stop) {
    Launcher launcher(card.device());
    u64 nonces = first_trial_nonces(card, search.shape);
    const double nonce_rate = time_search(launcher, search, work, nonces, stop);
    launcher.findings();
    await(*launcher.start(search, {0, nonces}, 0));
    return nonce_rate * static_cast<double>(nonces - launcher.findings().skipped) / static_cast<double>(nonces);
}

ShapedKernels fastest_shape(const Card& card, const DatasetKernel& kernel, std::span<const Shape> shapes,
                            const StartKernels& start, const Work& work, const Dataset& dataset,
                            const std::stop_token& stop) {
    std::vector<std::unique_ptr<KernelSeries>> series(shapes.size());
    const auto kernels_of = [&](u64 i) -> std::unique_ptr<KernelSeries>& {
        if (!series.at(i)) series[i] = start(shapes[i]);
        return series[i];
    };

    Launcher launcher(card.device());
    std::vector<u64> nonces;
    for (const Shape& shape : shapes) nonces.push_back(first_trial_nonces(card, shape));
    const auto rate_of = [&](u64 i) {
        const SearchKernel search{&kernel, shapes[i], kernels_of(i)->get(work.program_number(), stop), &dataset};
        return time_search(launcher, search, work, nonces[i], stop);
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
