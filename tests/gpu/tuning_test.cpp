#include <unistd.h>

#include "gpu/cryptonight/tuner.hpp"
#include "gpu/dataset/searcher.hpp"
#include "gpu/ethash/kernel.hpp"
#include "gpu/model_card.hpp"
#include "gpu/progpow/kernel.hpp"
#include "gpu/race.hpp"
#include "gpu/rig.hpp"

namespace adit::test {
namespace {

using gpu::Tuning;

gpu::Stages stages_of(const gpu::Card& card, const gpu::StagePlan& plan) {
    gpu::Stages stages(plan, 0);
    for (const gpu::Stage stage : {gpu::Stage::start, gpu::Stage::fill, gpu::Stage::loop})
        stages.set_kernel(stage, card.kernel(plan.source(stage)));
    return stages;
}

class GpuTuning : public testing::Test {
protected:
    void TearDown() override { std::filesystem::remove_all(options.cache_directory); }

    /// The choice of a start at which tuning would give `fresh`, and the kept choice would run at `rate_now`.
    u64 start(Tuning fresh, double rate_now, std::string_view subject = "work") {
        const auto tune = [&] {
            ++tunings;
            return fresh;
        };
        return gpu::Card(ModelCard().adapter().open(), options).tuned(subject, tune, [=](u64) { return rate_now; });
    }

    gpu::Options options{.cache_directory =
                             std::filesystem::temp_directory_path() / fmt::format("adit-tuning-test-{}", getpid())};
    int tunings = 0;
};

TEST_F(GpuTuning, IsKeptOnceTwoStartsAgree) {
    EXPECT_EQ(start({1, 100}, 100), 1);
    EXPECT_EQ(start({2, 99}, 100), 1);
    EXPECT_EQ(start({3, 100}, 100), 1);
    EXPECT_EQ(tunings, 2);
    EXPECT_EQ(start({4, 100}, 100, "other work"), 4);
    options.shared_limit_bytes = 32_KiB;
    EXPECT_EQ(start({5, 100}, 100), 5);
}

TEST_F(GpuTuning, ThatAMomentsLoadMisledIsNotKept) {
    EXPECT_EQ(start({1, 80}, 80), 1);
    EXPECT_EQ(start({2, 100}, 80), 2);
}

TEST_F(GpuTuning, OnACardThatWasBusyThroughoutEndsWhenItIsFree) {
    for (int busy_starts = 0; busy_starts < 3; ++busy_starts) EXPECT_EQ(start({1, 50}, 50), 1);
    EXPECT_EQ(start({2, 100}, 90), 2);
}

TEST_F(GpuTuning, OfAFreeCardOutlastsABusyStart) {
    for (int free_starts = 0; free_starts < 2; ++free_starts) start({1, 100}, 100);
    EXPECT_EQ(start({2, 50}, 45), 1);
}

TEST(GpuRace, DropsAnEntrantThatFailsAndNeedsAClearLead) {
    const auto rate_of = [](u64 i) { return i == 0 ? throw Error("no") : std::array{0.0, 100.0, 100.1, 90.0}.at(i); };
    EXPECT_EQ(gpu::race(4, rate_of).choice, 1);
    EXPECT_THROW(gpu::race(1, rate_of), Error);
}

TEST(GpuRace, TakesBarriersOnlyWhereTheyAreFaster) {
    for (const gpu::Exchange faster : {gpu::Exchange::wavefront, gpu::Exchange::local_memory}) {
        ModelCard model{
            [=](const ModelLaunch& launch) { return gpu::Seconds(launch.source.exchange == faster ? 0.041 : 0.2); }};
        model.traits.exchanges = {gpu::Exchange::wavefront};
        const gpu::Card card(model.adapter().open(), {.threads = 64});
        CacheStore caches;
        Bench::Progress progress;
        const Work work = small_work("ethash");
        gpu::make_dataset_searcher(gpu::ethash_kernel(), card, *work.algorithm, Purpose::search, caches, progress)
            ->prepare(work, {});
        EXPECT_EQ(progress.notes.at(0).ends_with("AMD's wavefronts"), faster == gpu::Exchange::wavefront);

        const Algorithm lines = small_variant(find_algorithm("cn/2"));
        const gpu::StagePlan plan(lines.variant(), card.traits(), {});
        std::deque<gpu::Batch> batches;
        batches.emplace_back(card.device(), plan, 32);
        EXPECT_EQ(
            gpu::barriers_are_faster(card, batches, stages_of(card, plan),
                                     {lines.variant(), card.traits().with_barriers(), {}}, sample_work(lines, 0), {}),
            faster == gpu::Exchange::local_memory);
    }
}

TEST(GpuQueues, AreOneWhereTheDriverRunsThemInTurn) {
    const Algorithm small = small_variant(find_algorithm("cn/0"));
    for (const bool in_turn : {false, true}) {
        const ModelCard model{
            [](const ModelLaunch& launch) { return gpu::Seconds(launch.source.entry == "loop_blocks" ? 0.1 : 1e-5); },
            in_turn};
        const gpu::StagePlan plan(small.variant(), model.traits, 128);
        const gpu::Card tight(model.adapter().open(),
                              {.memory_limit_bytes = gpu::Batch::bytes_per_hash(plan) * 128 * 5});
        EXPECT_EQ(gpu::make_batches(tight, plan, stages_of(tight, plan), sample_work(small, 0), {}).size(),
                  in_turn ? 1 : 4);
    }
}

TEST(GpuShapes, OfAGeforceAreRacedAndFitItsSharedMemory) {
    for (const u64 bytes : {48_KiB, 64_KiB, 99_KiB}) {
        const gpu::Traits traits{.nvidia_sm = 86, .max_group_threads = 1024, .max_shared_bytes = bytes};
        EXPECT_EQ(gpu::candidate_shapes(gpu::progpow_kernel(), find_algorithm("kawpow"), traits, {}).size(), 3);
    }
}

TEST(GpuShapes, OfAHeldCardFitAsOftenAsOnAGeforce) {
    ModelCard h200;
    // As CUDA and as OpenCL have it. Either way a multiprocessor has 228 KiB, and a group takes 1 KiB more.
    for (const u64 own_bytes : {227_KiB, 226_KiB}) {
        h200.traits.max_shared_bytes = own_bytes;
        const gpu::Card card(h200.adapter().open(), {.shared_limit_bytes = 99_KiB});
        EXPECT_EQ(gpu::SourceBuilder(card.traits(), "any", 32).source().shared_percent, 43);
        for (const u64 bytes : {16_KiB, 32_KiB, 36_KiB, 56_KiB, 99_KiB}) {
            const u64 taken =
                gpu::SourceBuilder(card.traits(), "any", 32).large_shared(bytes).source().large_shared_bytes;
            EXPECT_EQ(228_KiB / (taken + 1_KiB), 100_KiB / (bytes + 1_KiB)) << bytes;
        }
    }
}

TEST(GpuShapes, KeepScratchpadsOffOneMemoryChannel) {
    const gpu::StagePlan plan(find_algorithm("cn/0").variant(), ModelCard().traits, {});
    EXPECT_EQ(plan.pad_stride_bytes() % 512, 256);
}

}  // namespace
}  // namespace adit::test
