// FishHash, Autolykos and Octopus. What they share with Ethash is in dataset_test.cpp.
#include <atomic>
#include <random>

#include "core/error.hpp"
#include "gpu/dataset/builder.hpp"
#include "gpu/dataset/launcher.hpp"
#include "gpu/disguise.hpp"
#include "gpu/model_card.hpp"
#include "gpu/octopus/kernel.hpp"
#include "gpu/rig.hpp"
#include "support/eventually.hpp"

namespace adit::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::ThrowsMessage;

Algorithm autolykos_with(u32 entries) {
    Algorithm algorithm = find_algorithm("autolykos2");
    std::get<autolykos::Parameters>(algorithm.parameters).first_entries = entries;
    return algorithm;
}

/// Cut down, but with a dataset of over 300 KiB.
Algorithm in_two_parts(std::string_view name) {
    Algorithm small = small_variant(find_algorithm(name));
    if (auto* fish = std::get_if<fishhash::Parameters>(&small.parameters)) fish->dataset_pages = 2503;
    if (auto* octopus = std::get_if<octopus::Parameters>(&small.parameters)) octopus->dataset.dataset_pages = {1259, 0};
    return name == "autolykos2" ? autolykos_with(10'007) : small;
}

class GpuRelatives : public testing::TestWithParam<const char*> {};

INSTANTIATE_TEST_SUITE_P(Families, GpuRelatives, testing::Values("fishhash", "karlsenhashv2", "autolykos2", "octopus"),
                         [](const auto& row) { return row.param; });

TEST_P(GpuRelatives, SearchAnyRangeAndHashAnyListWithADatasetInParts) {
    const Algorithm small = in_two_parts(GetParam());
    std::mt19937_64 random(18);  // NOLINT(bugprone-random-generator-seed): a test repeats itself.
    std::vector<Attempt> attempts(9);
    for (u64 i = 0; i < attempts.size(); ++i) attempts[i] = {sample_work(small, 7, i / 2), random()};

    for (const auto& adapter : all_adapters()) {
        // The tables of Octopus's tensor cores are larger than such a buffer.
        const auto capped = with_traits(adapter, [](gpu::Traits& traits) {
            if (traits.nvidia_sm < 75) traits.max_buffer_bytes = 300_KiB;
        });
        Bench bench(capped, small, {.batch_hashes = 20});
        bench.expect_right_search(sample_work(small, 7), Target::from_difficulty(2), {0xffffffd5, 70});
        bench.expect_right_search(sample_work(small, 7, 1), Target(), {~u64{0} - 2, 3});
        bench.expect_right_hashes(attempts);
        EXPECT_EQ(bench.progress.datasets, 1);
    }
}

TEST(GpuAutolykos, FollowsTheHeightUpAndDownWithoutCompilingAgain) {
    const Algorithm small = small_variant(find_algorithm("autolykos2"));
    for (const auto& adapter : all_adapters()) {
        std::atomic<int> compiled = 0;
        Bench bench(with_sources(adapter, [&](gpu::Source&) { ++compiled; }), small);
        bench.expect_right_search(sample_work(small, 5), Target(), {0, 3});
        compiled = 0;
        bench.searcher().prepare_ahead(sample_work(small, 6), true);
        bench.progress.fractions.clear();
        bench.expect_right_search(sample_work(small, 6), Target(), {0, 3});
        EXPECT_TRUE(bench.progress.fractions.empty());
        bench.searcher().prepare_ahead(sample_work(small, 7), true);
        bench.expect_right_search(sample_work(small, 5), Target(), {0, 3});
        EXPECT_EQ(bench.progress.datasets, 3);
        EXPECT_EQ(compiled, 0);
    }
}

TEST(GpuAutolykos, WithoutRoomForAllSkipsNoncesInASearchAndComputesEntriesForAList) {
    const Algorithm small = autolykos_with(40 * 512);
    const Work work = sample_work(small, 9);
    for (const auto& adapter : all_adapters()) {
        // It holds 38 of 40 parts, so a nonce has all its 33 entries 18 times in 100.
        Bench bench(adapter, small, {.memory_limit_bytes = work.table.bytes - 1});
        std::vector<Attempt> attempts(70);
        for (u64 nonce = 0; nonce < attempts.size(); ++nonce) attempts[nonce] = {work, nonce};
        bench.expect_right_hashes(attempts);
        EXPECT_THAT(bench.progress.notes, Contains(HasSubstr("lacks 32 KiB for the dataset of 640 KiB")));

        RangeFeed feed({5, 1000});
        bench.searcher().search(work, Target(), feed, {});
        EXPECT_EQ(feed.finished_hashes, feed.hits.size());
        EXPECT_NEAR(static_cast<double>(feed.hits.size()), 184, 40);
        for (const auto& [nonce, digest] : feed.hits) EXPECT_EQ(digest, bench.reference(work, nonce));
    }
}

/// What a searcher says of today's table on a card with so much free.
std::vector<std::string> notes_on_card_with(u64 said_bytes, u64 real_bytes) {
    ModelCard model{[](const ModelLaunch& launch) { return gpu::Seconds(launch.threads() * 1e-11); }};
    model.traits.max_buffer_bytes = 2_GiB;
    model.traits.own_memory_bytes = said_bytes + 256_MiB;
    model.said_free_bytes = said_bytes;
    model.real_free_bytes = real_bytes;
    const Algorithm& algorithm = find_algorithm("autolykos2");
    Bench bench(model.adapter(), algorithm, {.threads = 64});
    bench.searcher().prepare(sample_work(algorithm, 1'950'000), {});
    return bench.progress.notes;
}

TEST(GpuAutolykos, TakesWhatAnEightGbCardHasAndRefusesASixGbOne) {
    EXPECT_THAT(notes_on_card_with(7600_MiB, 7700_MiB), testing::IsEmpty());
    // It is cut in steps of 15 MiB, of which one stays free.
    EXPECT_THAT(notes_on_card_with(7500_MiB, 7300_MiB), Contains(HasSubstr("lacks 371.5 MiB for the dataset of 7.47")));
    EXPECT_THAT([] { notes_on_card_with(5800_MiB, 5800_MiB); },
                ThrowsMessage<OutOfMemory>(HasSubstr("height 1950000 needs 7.47 GiB, 5.66 GiB is free, and mining")));
}

TEST(GpuAutolykos, TricklesTheNextTableUntilItIsNeededUnlessQueuesRunInTurn) {
    const Algorithm algorithm = autolykos_with(1 << 20);
    for (const bool in_turn : {false, true}) {
        std::atomic<u32> launches = 0;
        std::atomic<u32> most_groups = 0;
        const auto cost = [&](const ModelLaunch& launch) {
            most_groups = std::max<u32>(most_groups, launch.groups);
            ++launches;
            return gpu::Seconds(launch.groups == 1 ? 0.1 : launch.word(4) / launch.threads() * 1e-3);
        };
        Bench bench(ModelCard{cost, in_turn}.adapter(), algorithm, {.threads = 64});
        bench.searcher().prepare(sample_work(algorithm, 1), {});
        launches = most_groups = 0;
        bench.searcher().prepare_ahead(sample_work(algorithm, 2), true);
        ASSERT_TRUE(eventually([&] { return launches >= 4; }));
        EXPECT_EQ(most_groups == 2 * 256 / 64, !in_turn) << most_groups;
        bench.searcher().prepare(sample_work(algorithm, 2), {});
        EXPECT_GT(most_groups, 100);
        EXPECT_EQ(bench.progress.datasets, 2);
    }
}

/// mma.m16n8k32 with the layout that the PTX manual gives its fragments of bytes.
constexpr std::string_view imitated_tensor_cores = R"(
#undef UNROLL
#define UNROLL KEEP_LOOP
FUNCTION void imitate(u32* c, u32x4 a, u32 b0, u32 b1, LOCAL u32 (*lanes)[6]) {
    sync_local();
    for (u32 i = 0; i < 4; ++i) lanes[warp_lane()][i] = word_of(a, i);
    lanes[warp_lane()][4] = b0;
    lanes[warp_lane()][5] = b1;
    sync_local();
    for (u32 i = 0; i < 4; ++i) {
        const u32 row = warp_lane() / 4 + i / 2 * 8, column = warp_lane() % 4 * 2 + i % 2;
        for (u32 k = 0; k < 32; ++k)
            c[i] += (u8)(lanes[row % 8 * 4 + k % 16 / 4][row / 8 + k / 16 * 2] >> k % 4 * 8) *
                    (u8)(lanes[column * 4 + k % 16 / 4][4 + k / 16] >> k % 4 * 8);
    }
}
#define multiply_bytes(c, a, b0, b1) imitate(c, a, b0, b1, warp->kept.fragments)
)";

// Only cards pick these shapes, and they race, so each is forced here.
TEST(GpuOctopus, IsRightOnTensorCoresOrTheirImitation) {
    const Algorithm small = small_variant(find_algorithm("octopus"));
    const Work work = sample_work(small, 0);
    CacheStore caches;
    ReferenceHasher reference(caches);
    Reporter silent;
    for (const auto& adapter : all_adapters()) {
        const gpu::Card card(adapter.open(), {});
        const gpu::DatasetKernel& family = gpu::octopus_kernel();
        const gpu::Dataset dataset(card, work.table);
        gpu::DatasetBuilder(card, family.recipe, caches).build(dataset, silent, {});
        const gpu::Shape shape{.threads = 64, .reads = 8, .uses_tensor_cores = true};
        gpu::Source source = family.source(small, 0, dataset.layout(), shape, card.traits());
        if (card.traits().nvidia_sm < 75) {
            source.text.insert(source.text.find("#ifndef multiply_bytes"), imitated_tensor_cores);
            source.text.insert(source.text.find("} kept;"), "u32 fragments[32][6];");
        }
        const gpu::SearchKernel search{&family, shape, card.kernel(source), &dataset};
        gpu::Launcher launcher(card.device());
        launcher.set_input({search, work});
        gpu::await(*launcher.start(search, {1003, 50}, ~u64{0}));
        const gpu::Findings findings = launcher.findings();
        EXPECT_EQ(findings.entries.size(), 50);
        for (const auto& [index, digest] : findings.entries) EXPECT_EQ(digest, reference.hash(work, 1003 + index, {}));
    }
}

}  // namespace
}  // namespace adit::test
