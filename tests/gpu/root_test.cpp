#include <random>

#include "gpu/pace.hpp"
#include "gpu/rig.hpp"
#include "gpu/source_builder.hpp"

namespace adit::test {
namespace {

constexpr u64 greatest_root = 3'558'067'407;

/// The least n whose root is `root`.
u64 least_with_root(u64 root) {
    const u64 half = root >> 1;
    return (root << 32) + half * (half + (root & 1)) + (root & 1);
}

// A wrong rounding would spoil only one hash in many, so the root is tried on both sides of its steps.
TEST(GpuRoot, IsExactOnBothSidesOfEachStep) {
    std::vector<u64> inputs{0, ~u64{0}};
    std::vector<u64> roots{0, greatest_root};
    std::mt19937_64 random(1);
    for (u64 i = 1; inputs.size() < 1 << 19; ++i) {
        const u64 near_an_end = i % 2 == 0 ? i / 2 : greatest_root - i / 2;
        const u64 root = i < 2000 ? near_an_end : 1 + random() % greatest_root;
        inputs.insert(inputs.end(), {least_with_root(root) - 1, least_with_root(root)});
        roots.insert(roots.end(), {root - 1, root});
    }

    for (const auto& adapter : all_adapters()) {
        const auto device = adapter.open();
        gpu::Source source = gpu::SourceBuilder(device->traits(), "roots", 64).include("cryptonight/root.cl").source();
        source.text += "KERNEL roots(GLOBAL u64* n) { n[global_id()] = root(n[global_id()]); }";
        const auto kernel = device->build(source);
        const auto buffer = device->allocate(bytes_of(inputs).size());
        const auto staging = device->allocate_staging(bytes_of(inputs).size());
        const auto queue = device->make_queue();
        queue->write(*buffer, bytes_of(inputs));
        queue->launch(*kernel, static_cast<u32>(inputs.size() / 64), std::array<gpu::Argument, 1>{buffer.get()});
        queue->read(*buffer, bytes_of(inputs).size(), *staging);
        gpu::drain(*queue);
        EXPECT_TRUE(std::ranges::equal(staging->bytes(), bytes_of(roots)));
    }
}

}  // namespace
}  // namespace adit::test
