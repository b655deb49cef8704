#include "gpu/kernel_series.hpp"

#include "gpu/rig.hpp"
#include "gpu/source_builder.hpp"

namespace adit::test {
namespace {

TEST(GpuKernelSeries, GeneratesEachProgramOnceAndAheadOfNeed) {
    const gpu::Card card(all_adapters().at(0).open(), {});
    std::vector<u64> generated;
    const auto generate = [&](u64 number) {
        generated.push_back(number);
        gpu::Source source = gpu::SourceBuilder(card.traits(), "empty", 1).source();
        source.text += "KERNEL empty() {}";
        return source;
    };
    gpu::KernelSeries series(card, generate, true);

    const gpu::KernelPtr first = series.get(0, {});
    series.look_ahead(0);
    EXPECT_THAT(generated, testing::ElementsAre(0, 1, 2));
    EXPECT_NE(series.get(1, {}), first);
    EXPECT_EQ(series.get(0, {}), first);
    EXPECT_THAT(generated, testing::ElementsAre(0, 1, 2));

    series.get(50, {});
    EXPECT_NE(series.get(0, {}), first) << "distant programs are dropped";
}

}  // namespace
}  // namespace adit::test
