#include "gpu/rig.hpp"

namespace adit::test {
namespace {

TEST(GpuCeiling, IsMeasuredAndLeavesTheSearcherRight) {
    const Algorithm blocks = small_variant(find_algorithm("cn/0"));
    const Algorithm floats = small_variant(find_algorithm("cn/gpu"));
    for (const Work& work : {small_work("ethash"), Work::from_blob(blocks, patterned_blob(76), {}, 39),
                             Work::from_blob(floats, patterned_blob(76), {}, 39)}) {
        const gpu::Options options =
            work.algorithm->has_table() ? gpu::Options{} : gpu::Options{.blocks = 2, .threads = 4};
        for (const auto& adapter : all_adapters()) {
            Bench bench(adapter, *work.algorithm, options);
            bench.searcher().prepare(work, {});
            // Even a busy processor does these small hashes' limiting work ten times a second.
            EXPECT_THAT(bench.searcher().measure_ceiling({}),
                        testing::Optional(testing::AllOf(testing::Gt(10), testing::Lt(1e11))));
            bench.expect_right_search(work, Target(), {0, 3});
        }
    }
}

}  // namespace
}  // namespace adit::test
