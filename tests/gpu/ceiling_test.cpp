#include "gpu/model_card.hpp"
#include "gpu/rig.hpp"

namespace adit::test {
namespace {

constexpr double bytes_a_second = 1e10;
constexpr double updates_a_second = 1e5;
constexpr double operations_a_second = 1e11;

gpu::Seconds limiting_work_time(const ModelLaunch& launch) {
    const std::string& entry = launch.source.entry;
    if (entry == "read_entries") return gpu::Seconds(launch.threads() * launch.word(1) * 16 / bytes_a_second);
    if (entry == "update_blocks") return gpu::Seconds(1.0 * launch.word(3) * launch.word(1) / updates_a_second);
    if (entry != "add_floats") return gpu::Seconds(1e-4);
    const auto operations = static_cast<double>(launch.constant("FLOAT_STEP_OPERATIONS"));
    return gpu::Seconds(launch.threads() * launch.word(1) * operations / operations_a_second);
}

/// The ceiling is never above `expected`, and a busy host has many tries to come near it.
void expect_ceiling(const Work& work, double expected) {
    const gpu::Options options{.blocks = 4, .threads = 32};
    Bench bench(ModelCard{limiting_work_time}.adapter(), *work.algorithm, options);
    bench.searcher().prepare(work, {});
    double best = 0;
    for (int tries = 0; tries < 50 && best < 0.95 * expected; ++tries)
        best = std::max(best, bench.searcher().measure_ceiling({}).value_or(0));
    EXPECT_THAT(best / expected, testing::AllOf(testing::Ge(0.95), testing::Le(1.001))) << work.algorithm->name;
}

TEST(GpuCeiling, IsTheCardsRateOfReadsOverTheBytesOfAHash) {
    expect_ceiling(small_work("ethash"), bytes_a_second / (64 * 128));
    expect_ceiling(small_work("kawpow"), bytes_a_second / (64 * 256));
    expect_ceiling(small_work("meraki"), bytes_a_second / (32 * 256));
    for (const auto& [name, bytes] :
         {std::pair{"fishhash", 96 * 128}, {"autolykos2", 33 * 32}, {"octopus", 32 * 256}}) {
        const Algorithm small = small_variant(find_algorithm(name));
        expect_ceiling(sample_work(small, 0), bytes_a_second / bytes);
    }
}

TEST(GpuCeiling, IsTheCardsRateOfUpdatesOverThoseOfAHash) {
    expect_ceiling(sample_work(find_algorithm("cn/0"), 0), updates_a_second / (2 * 524'288));
    expect_ceiling(sample_work(find_algorithm("cn-heavy/0"), 0), updates_a_second / (3 * 262'144));
}

TEST(GpuCeiling, IsTheCardsRateOfFloatOperationsOverThoseOfAHash) {
    expect_ceiling(sample_work(find_algorithm("cn/gpu"), 0), operations_a_second / (49'152.0 * 36'352));
}

TEST(GpuCeiling, RunsOnARealDeviceAndLeavesTheSearcherRight) {
    const Algorithm blocks = small_variant(find_algorithm("cn/0"));
    const Algorithm floats = small_variant(find_algorithm("cn/gpu"));
    for (const Work& work : {small_work("ethash"), Work::from_blob(blocks, patterned_blob(76), {}, 39),
                             Work::from_blob(floats, patterned_blob(76), {}, 39)}) {
        const gpu::Options options =
            work.algorithm->has_table() ? gpu::Options{} : gpu::Options{.blocks = 2, .threads = 4};
        for (const auto& adapter : all_adapters()) {
            Bench bench(adapter, *work.algorithm, options);
            bench.searcher().prepare(work, {});
            // A kernel whose work the compiler had dropped would seem faster than any card.
            EXPECT_THAT(bench.searcher().measure_ceiling({}),
                        testing::Optional(testing::AllOf(testing::Gt(10), testing::Lt(1e11))));
            bench.expect_right_search(work, Target(), {0, 3});
        }
    }
}

}  // namespace
}  // namespace adit::test
