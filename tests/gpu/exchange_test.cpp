#include "gpu/disguise.hpp"
#include "gpu/rig.hpp"

namespace adit::test {
namespace {

using gpu::Exchange;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// A CPU that claims `exchanges`. Its warps work, being local memory underneath, unless `spoil` changes their kernels.
gpu::Adapter claiming(const std::vector<Exchange>& exchanges, const std::function<void(gpu::Source&)>& spoil) {
    const std::vector<gpu::Adapter> adapters = all_adapters();
    const auto cpu = std::ranges::find(adapters, false, [](const auto& adapter) { return adapter.info.is_gpu; });
    const auto rewrite = [spoil](gpu::Source& source) {
        if (source.exchange != Exchange::warp) return;
        replace_in(source.text, "#define EXCHANGE_WARP", "#define NO_EXCHANGE");
        spoil(source);
    };
    return with_sources(
        with_traits(adapters.at(cpu - adapters.begin()), [=](gpu::Traits& traits) { traits.exchanges = exchanges; }),
        rewrite);
}

/// The notes of a search whose hits must be right.
std::vector<std::string> notes_of_search(const gpu::Adapter& adapter, const Work& work) {
    Bench bench(adapter, *work.algorithm, {.batch_hashes = 64, .portable_kernels = true});
    bench.expect_right_search(work, Target(), {0, 70});
    std::erase_if(bench.progress.notes, [](const std::string& note) { return !note.starts_with("passing words"); });
    return bench.progress.notes;
}

TEST(GpuExchange, GoesOnToTheNextWayWhereOneDoesNotCompile) {
    EXPECT_THAT(
        notes_of_search(claiming({Exchange::wavefront, Exchange::warp}, [](gpu::Source&) {}), small_work("ethash")),
        ElementsAre(StartsWith("passing words through AMD's wavefronts failed, so CUDA's warps will be used: OpenCL "
                               "could not compile"),
                    "passing words through CUDA's warps gives the right hashes"));
}

TEST(GpuExchange, RunsNoRealKernelOfAWayThatMissesTheKnownAnswers) {
    const auto take_the_wrong_lane = [](gpu::Source& source) {
        EXPECT_EQ(source.entry, "check_teams");
        replace_in(source.text, "* TEAM_LANES + lane % TEAM_LANES];", "* TEAM_LANES + lane % 4];");
    };
    EXPECT_THAT(notes_of_search(claiming({Exchange::warp}, take_the_wrong_lane), small_work("ethash")),
                ElementsAre(HasSubstr("local memory will be used: teams of 8 threads got wrong words")));
}

TEST(GpuExchange, BuildsTheDatasetAgainIfOnlyThatWasWrong) {
    const auto spoil_the_dataset = [](gpu::Source& source) { replace_in(source.text, "state[0] ^= item;", ""); };
    EXPECT_THAT(notes_of_search(claiming({Exchange::warp}, spoil_the_dataset), small_work("ethash")),
                ElementsAre(HasSubstr("local memory will be used: a hash was not the CPU's")));
}

TEST(GpuExchange, GivesWayWhenALaterProgramDoesNotCompile) {
    const Algorithm small = small_variant(find_algorithm("cn/r"));
    const auto refuse_the_second = [loops = std::make_shared<std::atomic<int>>()](gpu::Source& source) {
        if (source.entry == "loop_lines" && ++*loops > 1) source.text += "#error no";
    };
    Bench bench(claiming({Exchange::warp}, refuse_the_second), small, {.blocks = 1, .threads = 4});
    bench.expect_right_search(sample_work(small, 10), Target(), {0, 4});
    EXPECT_THAT(bench.progress.notes.back(), HasSubstr("gives the right hashes"));
    bench.expect_right_search(sample_work(small, 11), Target(), {0, 4});
    EXPECT_THAT(bench.progress.notes, testing::Contains(HasSubstr("local memory will be used")));
}

TEST(GpuExchange, ARaceWithBarriersLeavesNothingInTheBatches) {
    const Algorithm small = small_variant(find_algorithm("cn/2"));
    const auto card =
        with_traits(claiming({Exchange::warp}, [](gpu::Source&) {}), [](gpu::Traits& traits) { traits.is_gpu = true; });
    Bench(card, small, {.blocks = 4, .threads = 4}).expect_right_search(sample_work(small, 0), Target(), {0, 20});
}

// scripts/test-kernels runs this on Intel's driver for CPUs, which has both kinds of sub-group.
TEST(GpuExchangeSlow, EachWayOfEachDeviceIsRight) {
    const Algorithm lines = small_variant(find_algorithm("cn/2"));
    const Algorithm octopus = small_variant(find_algorithm("octopus"));
    for (const auto& adapter : all_adapters()) {
        std::vector<Exchange> exchanges = adapter.open()->traits().exchanges;
        if (exchanges.empty()) exchanges = {Exchange::local_memory};
        for (const Exchange exchange : exchanges) {
            const auto device = with_traits(adapter, [=](gpu::Traits& traits) { traits.exchanges = {exchange}; });
            for (const Work& work : {small_work("kawpow"), sample_work(octopus, 0), sample_work(lines, 0)})
                EXPECT_THAT(notes_of_search(device, work), testing::Each(HasSubstr("gives the right hashes")));
            fmt::print("Tried {}.\n", gpu::names_of(exchange).words);
        }
    }
}

}  // namespace
}  // namespace adit::test
