#include "core/error.hpp"
#include "gpu/dataset/builder.hpp"
#include "gpu/dataset/launcher.hpp"
#include "gpu/disguise.hpp"
#include "gpu/model_card.hpp"
#include "gpu/progpow/kernel.hpp"
#include "gpu/rig.hpp"

namespace adit::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Few parents make the reference quick enough to judge thousands of nonces.
Work quick_work(std::string_view algorithm, u8 header_byte = 1, u64 height = 0, u32 pages = 1021) {
    Work work = small_work(algorithm, header_byte, height, pages);
    work.table.recipe = 4;
    return work;
}

class GpuDataset : public testing::TestWithParam<const char*> {
protected:
    static const Algorithm& algorithm() { return find_algorithm(GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(Families, GpuDataset, testing::Values("ethash", "kawpow"),
                         [](const auto& row) { return row.param; });

TEST_P(GpuDataset, HashesListedAttemptsAsTheReferenceDoes) {
    std::vector<Attempt> attempts(37);
    for (u8 i = 0; i < 37; ++i) attempts[i] = {small_work(GetParam(), i), u64{0x0123456789abcdef} * i};
    for (const auto& adapter : all_adapters())
        Bench(adapter, algorithm(), {}, Purpose::hash).expect_right_hashes(attempts);
}

TEST_P(GpuDataset, FindsExactlyTheHitsOfARangeThatCarriesIntoTheHighWord) {
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, algorithm());
        bench.expect_right_search(quick_work(GetParam()), Target::from_difficulty(8), {0xffffff80, 333});
        bench.expect_right_search(quick_work(GetParam(), 2), Target::from_difficulty(4), {~u64{0} - 40, 41});
        EXPECT_EQ(bench.progress.datasets, 1);
        EXPECT_TRUE(std::ranges::is_sorted(bench.progress.fractions));
        EXPECT_EQ(bench.progress.fractions.back(), 1.0);
    }
}

TEST_P(GpuDataset, PortableKernelsFindTheSameHits) {
    for (const auto& adapter : all_adapters())
        Bench(adapter, algorithm(), {.threads = 64, .portable_kernels = true})
            .expect_right_search(quick_work(GetParam()), Target::from_difficulty(8), {5, 200});
}

TEST_P(GpuDataset, SplitsTheDatasetWhereBuffersAreCapped) {
    const Work work = quick_work(GetParam(), 1, 0, 10'007);
    for (const auto& adapter : all_adapters()) {
        const auto capped = with_traits(adapter, [](gpu::Traits& traits) { traits.max_buffer_bytes = 300_KiB; });
        Bench(capped, algorithm(), {}, Purpose::hash).expect_right_hashes({{work, 1}, {work, 2}, {work, 3}});
    }
}

TEST(GpuEthash, ReportsATieInTheTop64BitsAndNothingAbove) {
    const Work work = quick_work("ethash");
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, *work.algorithm);
        bench.searcher().prepare(work, {});
        Hash256 boundary = bench.reference(work, 7).hash;
        std::fill(boundary.begin() + 8, boundary.end(), 0);
        RangeFeed tie({7, 1});
        bench.searcher().search(work, Target(boundary), tie, {});
        EXPECT_EQ(tie.hits.size(), 1);

        ASSERT_NE(boundary[7]--, 0);
        RangeFeed above({7, 1});
        bench.searcher().search(work, Target(boundary), above, {});
        EXPECT_TRUE(above.hits.empty());
    }
}

TEST(GpuEthash, LosesNoHitWhenHitsOutnumberTheBuffer) {
    const Work work = quick_work("ethash");
    for (const auto& adapter : all_adapters())
        Bench(adapter, *work.algorithm, {.batch_hashes = 5000}).expect_right_search(work, Target(), {100, 5100});
}

TEST(GpuEthash, KeepsTheStoredHitsOfAnOverflowWhenTheJobEnds) {
    const Work work = quick_work("ethash");
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, *work.algorithm, {.batch_hashes = 5000});
        const RangeFeed feed = bench.stopped_search(work, {100, 5000}, 1);
        ASSERT_EQ(feed.hits.size(), 4096);
        EXPECT_EQ(feed.hits.begin()->second, bench.reference(work, feed.hits.begin()->first));
        EXPECT_EQ(feed.finished_hashes, 0);
    }
}

TEST(GpuEthash, FollowsTheEpochUpAndDown) {
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, find_algorithm("ethash"));
        for (const u64 height : {0, 30'000, 0}) bench.expect_right_hashes({{quick_work("ethash", 1, height), 5}});
        EXPECT_EQ(bench.progress.datasets, 3);
    }
}

TEST_P(GpuDataset, TakesTheDatasetThatWasBuiltAheadWithoutBuildingAgain) {
    const Work present = quick_work(GetParam());
    const Work next = quick_work(GetParam(), 1, 30'000);
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, algorithm());
        bench.searcher().prepare(present, {});
        bench.searcher().prepare_ahead(next, true);
        bench.expect_right_search(present, Target(), {0, 5});
        bench.progress.fractions.clear();
        bench.expect_right_search(next, Target(), {0, 5});
        EXPECT_EQ(bench.progress.datasets, 2);
        EXPECT_TRUE(bench.progress.fractions.empty());
    }
}

TEST(GpuEthash, BuildsNothingAheadWithoutRoomAndDropsAWrongGuess) {
    const Work next = quick_work("ethash", 1, 30'000);
    for (const auto& adapter : all_adapters()) {
        for (const bool has_room : {false, true}) {
            Bench bench(adapter, *next.algorithm, {.memory_limit_bytes = has_room ? 1_MiB : 300_KiB});
            bench.searcher().prepare(quick_work("ethash"), {});
            bench.searcher().prepare_ahead(next, false);
            bench.progress.fractions.clear();
            bench.expect_right_hashes({{has_room ? quick_work("ethash", 1, 60'000) : next, 5}});
            EXPECT_FALSE(bench.progress.fractions.empty());
        }
    }
}

TEST(GpuEthash, CountsOnlyWholeLaunchesWhenStopped) {
    const Work work = quick_work("ethash");
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, *work.algorithm, {.batch_hashes = 64});
        const RangeFeed feed = bench.stopped_search(work, {0, u64{1} << 60}, 5);
        EXPECT_EQ(feed.finished_hashes, 5 * 64);
        EXPECT_EQ(feed.hits.size(), 5 * 64);
    }
}

TEST(GpuEthash, AbandonsADatasetAndNeverUsesItsPart) {
    const Work work = quick_work("ethash", 1, 0, 1'000'003);
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, *work.algorithm, {}, Purpose::hash);
        std::stop_source stop;
        bench.progress.on_progress = [&] { stop.request_stop(); };
        EXPECT_THROW(bench.searcher().prepare(work, stop.get_token()), Cancelled);
        EXPECT_EQ(bench.progress.datasets, 0);
        bench.expect_right_hashes({{work, 5}});
    }
}

TEST(GpuEthash, SaysWhatAnEpochNeedsAndThenTakesASmallerOne) {
    const Work large = Work::from_header(find_algorithm("ethash"), {}, 12'000'000);
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, *large.algorithm, {.memory_limit_bytes = 64_MiB});
        EXPECT_THAT([&] { bench.searcher().prepare(large, {}); },
                    ThrowsMessage<OutOfMemory>(HasSubstr("epoch 400 needs 4.12 GiB, 64 MiB is free")));
        bench.expect_right_hashes({{quick_work("ethash"), 5}});
    }
}

TEST_P(GpuDataset, NeedsNoRoomForTheLightCache) {
    Work work = quick_work(GetParam(), 1, 0, 100'003);
    work.table.cache_bytes = u64{20'011} * ethash::row_bytes;  // It takes two pieces to the host.
    for (const auto& adapter : all_adapters())
        Bench(adapter, algorithm(), {.memory_limit_bytes = work.table.bytes})
            .expect_right_search(work, Target(), {0, 40});
}

TEST(GpuKawpow, OfEpoch596IsTriedOnA6GbCardBeforeItIsRefused) {
    Work work = Work::from_header(find_algorithm("kawpow"), {}, u64{596} * 7500);
    work.table.cache_bytes /= 64;  // For the CPU's sake.
    ModelCard model{[](const ModelLaunch&) { return gpu::Seconds(1e-4); }};
    model.traits.max_buffer_bytes = 1484_MiB;
    model.traits.own_memory_bytes = 5936_MiB;
    model.said_free_bytes = 5680_MiB;
    const auto prepare_with = [&](u64 free_bytes) {
        model.real_free_bytes = free_bytes;
        Bench(model.adapter(), *work.algorithm, {}, Purpose::hash).searcher().prepare(work, {});
    };
    EXPECT_NO_THROW(prepare_with(5795_MiB));
    EXPECT_THAT(
        [&] { prepare_with(5700_MiB); },
        ThrowsMessage<OutOfMemory>(HasSubstr("epoch 596 needs 5.66 GiB, 5.55 GiB is free, and the driver refuses")));
    // Some drivers would put the rest in the host's memory, and crawl.
    model.traits.own_memory_bytes = 5700_MiB;
    EXPECT_THROW(prepare_with(8_GiB), OutOfMemory);
}

TEST(GpuEthash, RefusesLaunchShapesThatCannotWork) {
    const Algorithm& ethash = find_algorithm("ethash");
    for (const auto& adapter : all_adapters()) {
        EXPECT_THROW(Bench(adapter, ethash, {.threads = 100}), InputError);
        EXPECT_THROW(Bench(adapter, ethash, {.threads = 1 << 20}), InputError);
        EXPECT_THROW(Bench(adapter, ethash, {.blocks = 0}), InputError);
        EXPECT_THROW(Bench(adapter, ethash, {.batch_hashes = u64{1} << 40}), InputError);
        EXPECT_THROW(Bench(adapter, ethash, {.queues = 0}), InputError);
    }
}

TEST(GpuKawpow, AgreesWithTheInterpreterAcrossPeriodsWithOneDataset) {
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, find_algorithm("kawpow"));
        for (const u64 height : {2, 3, 6, 3, 480, 7499})
            bench.expect_right_search(quick_work("kawpow", 1, height), Target(), {height, 3});
        EXPECT_EQ(bench.progress.datasets, 1);
    }
}

// Only cards pick such shapes, so they are forced here.
void expect_right_in(gpu::Shape shape, std::string_view name) {
    const Work work = quick_work(name, 1, 480);
    std::vector<Attempt> attempts(70, {work, 0});
    for (u64 nonce = 0; nonce < attempts.size(); ++nonce) attempts[nonce].nonce = nonce;
    CacheStore caches;
    ReferenceHasher reference(caches);
    Reporter silent;
    int roomy_devices = 0;
    for (const auto& adapter : all_adapters()) {
        const gpu::Card card(adapter.open(), {});
        if (card.traits().max_shared_bytes < 67_KiB) continue;
        ++roomy_devices;
        shape.exchange = card.traits().exchange();
        const gpu::DatasetKernel& family = gpu::progpow_kernel();
        const gpu::Dataset dataset(card, work.table);
        gpu::DatasetBuilder(card, family.recipe, caches).build(dataset, silent, {});
        const gpu::KernelPtr kernel =
            card.kernel(family.source(*work.algorithm, work.program_number(), dataset.layout(), shape, card.traits()));
        const gpu::Findings findings = gpu::Launcher(card.device()).hash({&family, shape, kernel, &dataset}, attempts);
        EXPECT_EQ(findings.entries.size(), attempts.size());
        for (const auto& [nonce, digest] : findings.entries) EXPECT_EQ(digest, reference.hash(work, nonce, {}));
    }
    EXPECT_GT(roomy_devices, 0);
}

TEST(GpuKawpow, AgreesWithTheInterpreterWithTwoLanesInAThread) {
    for (const u32 parked : {14, 16})
        expect_right_in({.threads = 32, .table_copies = 4, .thread_lanes = 2, .passes = 2, .parked_words = parked},
                        "kawpow");
}

class GpuProgpow : public testing::TestWithParam<const char*> {};

INSTANTIATE_TEST_SUITE_P(Siblings, GpuProgpow,
                         testing::Values("firopow", "evrprogpow", "meowpow", "progpowz", "meraki"),
                         [](const auto& row) { return row.param; });

TEST_P(GpuProgpow, FindsTheReferencesHitsInADatasetInParts) {
    const Work work = quick_work(GetParam(), 1, 777, 10'007);
    for (const auto& adapter : all_adapters()) {
        const auto capped = with_traits(adapter, [](gpu::Traits& traits) { traits.max_buffer_bytes = 300_KiB; });
        Bench(capped, *work.algorithm).expect_right_search(work, Target::from_difficulty(2), {0xfffffff0, 40});
    }
}

TEST(GpuProgpowz, ClosesItsShortFrameFromParkedWords) {
    expect_right_in({.threads = 32, .thread_lanes = 2, .passes = 2, .parked_words = 14}, "progpowz");
}

TEST(GpuKawpow, NeverTakesEthashsDatasetOfTheSameEpoch) {
    for (const auto& adapter : all_adapters()) {
        CacheStore caches;
        ReferenceHasher reference(caches);
        Reporter silent;
        const auto processor = gpu::make_processor(adapter, {}, caches);
        for (const char* name : {"ethash", "kawpow", "ethash"}) {
            const Attempt attempt{small_work(name), 9};
            const auto searcher = processor->make_searcher(*attempt.work.algorithm, Purpose::hash, silent);
            searcher->prepare(attempt.work, {});
            EXPECT_EQ(searcher->hash({&attempt, 1}, {}).at(0), reference.hash(attempt.work, 9, {})) << name;
        }
    }
}

// As on a 12 GB card whose driver allows a buffer a quarter of that. A processor would take many minutes.
TEST(GpuMeowpowSlow, ReadsTodaysDatasetInPartsOnACard) {
    const Algorithm& meowpow = find_algorithm("meowpow");
    std::vector<gpu::Adapter> cards = all_adapters();
    std::erase_if(cards, [](const auto& card) { return !card.info.is_gpu || card.info.memory_bytes < 11_GiB; });
    if (cards.empty()) GTEST_SKIP() << "there is no card with 11 GiB";
    for (const auto& card : cards)
        Bench(with_traits(card, [](gpu::Traits& traits) { traits.max_buffer_bytes = 3_GiB; }), meowpow)
            .expect_right_search(sample_work(meowpow, meowpow.todays_height), Target(), {0, 50});
}

/// Cards work on the halves of Keccak's lanes, which on a processor is several times slower.
void use_whole_lanes(gpu::Source& source) {
    replace_in(source.text, "FUNCTION void keccak_round(",
               "#define rotl64(x, n) rotate(x, (u64)(n))\n#define xor3_lanes(a, b, c) ((a) ^ (b) ^ (c))\n"
               "FUNCTION void keccak_round(");
}

// An offset that wraps at 4 GiB does not crash: it spoils only the hashes that read the top of the dataset.
TEST(GpuEthashSlow, ReadsAndWritesPast4GiB) {
    const Work real = Work::from_header(find_algorithm("etchash"), {}, 24'984'988);
    ASSERT_GT(real.table.bytes, 4_GiB + 200_MiB);
    for (gpu::Adapter adapter : all_adapters()) {
        Work work = real;
        // A processor would take many minutes for the real items, so it builds as many that have no parents.
        if (!adapter.info.is_gpu) {
            work.table.cache_bytes = u64{251} * ethash::row_bytes;
            work.table.recipe = 0;
            adapter = with_sources(adapter, use_whole_lanes);
        }
        Bench(adapter, *work.algorithm, {}, Purpose::hash).expect_right_search(work, Target(), {0, 200});
    }
}

}  // namespace
}  // namespace adit::test
