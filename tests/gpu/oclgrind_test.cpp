#include <cstdlib>

#include "gpu/disguise.hpp"
#include "gpu/pace.hpp"
#include "gpu/rig.hpp"
#include "gpu/source_builder.hpp"

namespace adit::test {
namespace {

/// Runs `check` on Oclgrind, which simulates a device and prints each race and bad access that PoCL would hide.
/// A process picks its OpenCL drivers once, so this is for a death test's child, and ends it.
[[noreturn]] void run_on_oclgrind(const std::function<void(const gpu::Adapter&)>& check) {
    setenv("OCL_ICD_VENDORS", "/usr/lib/oclgrind/liboclgrind-rt-icd.so", 1);
    setenv("OCL_ICD_FILENAMES", "/usr/lib/oclgrind/liboclgrind-rt-icd.so", 1);
    for (const char* option :
         {"OCLGRIND_DATA_RACES", "OCLGRIND_UNIFORM_WRITES", "OCLGRIND_CHECK_API", "OCLGRIND_NUM_THREADS"})
        setenv(option, "1", 1);
    // It lacks some of the intrinsics that the optimiser and the inliner make.
    setenv("OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable -Dalways_inline=noinline", 1);
    const std::vector<gpu::Adapter> adapters = gpu::survey(Backend::opencl).adapters;
    const auto simulator = std::ranges::find(adapters, "Oclgrind Simulator", [](const auto& a) { return a.info.name; });
    if (simulator == adapters.end()) std::_Exit(2);
    check(with_traits(*simulator, [](gpu::Traits&) {}));
    std::_Exit(testing::Test::HasFailure() ? 1 : 0);
}

class Oclgrind : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

INSTANTIATE_TEST_SUITE_P(Slow, Oclgrind,
                         testing::Values("ethash", "kawpow", "karlsenhashv2", "autolykos2", "octopus", "cn/2", "cn/r",
                                         "cn-heavy/tube", "cn/gpu"));

void search_a_little(const gpu::Adapter& adapter, const Algorithm& algorithm) {
    if (algorithm.has_table()) {
        Algorithm small = small_variant(algorithm);
        if (auto* fish = std::get_if<fishhash::Parameters>(&small.parameters)) fish->dataset_pages = 7;
        if (auto* ergo = std::get_if<autolykos::Parameters>(&small.parameters)) ergo->first_entries = 3;
        Work work = sample_work(small, 0);
        if (algorithm.input() == Input::header_hash && work.table.cache_bytes != 0) {
            work.table.bytes = 66 * 256;
            work.table.recipe = 16;
        }
        Bench(adapter, small, {.queues = 1}).expect_right_search(work, Target(), {0, 19});
        return;
    }
    Algorithm tiny = algorithm;
    auto& variant = std::get<cryptonight::Variant>(tiny.parameters);
    variant.scratchpad_bytes = variant.addressed_bytes = 1024;
    variant.iterations = variant.base == cryptonight::Base::gpu ? 4 : 64;
    Bench(adapter, tiny, {.blocks = 2, .threads = 4, .queues = 1, .bfactor = 1})
        .expect_right_search(Work::from_blob(tiny, patterned_blob(76), 5, 39), Target(), {0, 7});
}

TEST_P(Oclgrind, FindsNoRaceOrBadAccess) {
    const auto search = [](const gpu::Adapter& adapter) { search_a_little(adapter, find_algorithm(GetParam())); };
    EXPECT_EXIT(run_on_oclgrind(search), testing::ExitedWithCode(0), testing::Eq(""));
}

void race_on_purpose(const gpu::Adapter& adapter) {
    const auto device = adapter.open();
    gpu::Source source = gpu::SourceBuilder(device->traits(), "race", 2).source();
    source.text += "KERNEL race(GLOBAL u32* word) { *word = local_id(); }";
    const auto kernel = device->build(source);
    const auto buffer = device->allocate(4);
    const auto queue = device->make_queue();
    queue->launch(*kernel, 1, std::array<gpu::Argument, 1>{buffer.get()});
    gpu::drain(*queue);
}

TEST_F(Oclgrind, WouldFindARace) {
    EXPECT_EXIT(run_on_oclgrind(race_on_purpose), testing::ExitedWithCode(0), "data race");
}

}  // namespace
}  // namespace adit::test
