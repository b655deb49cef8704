#include "core/error.hpp"
#include "gpu/disguise.hpp"
#include "gpu/rig.hpp"
#include "support/vectors.hpp"

namespace adit::test {
namespace {

std::vector<const Algorithm*> all_variants() {
    std::vector<const Algorithm*> variants;
    for (const Algorithm& algorithm : algorithms())
        if (!algorithm.has_table()) variants.push_back(&algorithm);
    return variants;
}

std::string variant_test_name(const testing::TestParamInfo<const Algorithm*>& row) {
    std::string name(row.param->name);
    std::ranges::replace_if(name, [](char letter) { return letter == '/' || letter == '-'; }, '_');
    return name;
}

Work blob_work(const Algorithm& algorithm, u64 height = 1'806'260, u32 nonce_offset = 39, size_t length = 76) {
    return Work::from_blob(algorithm, patterned_blob(length), height, nonce_offset);
}

class GpuVariant : public testing::TestWithParam<const Algorithm*> {};
INSTANTIATE_TEST_SUITE_P(All, GpuVariant, testing::ValuesIn(all_variants()), variant_test_name);

TEST_P(GpuVariant, FindsExactlyTheReferencesHitsInSlices) {
    const Algorithm small = small_variant(*GetParam());
    // 45 nonces leave the last batch short, and reach all four finalisers.
    for (const auto& adapter : all_adapters())
        Bench(adapter, small, {.blocks = 4, .threads = 4, .queues = 2, .bfactor = 6})
            .expect_right_search(blob_work(small), Target::from_difficulty(2), {0xffffffff - 44, 45});
}

class GpuVariantSlow : public testing::TestWithParam<const Algorithm*> {};
INSTANTIATE_TEST_SUITE_P(All, GpuVariantSlow, testing::ValuesIn(all_variants()), variant_test_name);

TEST_P(GpuVariantSlow, MatchesAVectorAtFullSize) {
    const std::vector<Vector> vectors = read_vectors("cryptonight.jsonl");
    const auto vector = std::ranges::find(vectors, GetParam()->name, [](const Vector& v) { return v.text("algo"); });
    ASSERT_NE(vector, vectors.end());
    const Attempt attempt = vector->attempt();
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, *GetParam(), {}, Purpose::hash);
        bench.searcher().prepare(attempt.work, {});
        EXPECT_EQ(bench.searcher().hash({&attempt, 1}, {}).at(0), vector->digest());
    }
}

TEST(GpuCryptonight, HashesInputsOfEveryLengthInOneCall) {
    const Algorithm small = small_variant(find_algorithm("cn/0"));
    std::vector<Attempt> attempts;
    for (const size_t length : {0, 1, 43, 76, 135, 136, 137, 271, 272, 407, 408, 5000})
        attempts.push_back({Work::from_blob(small, patterned_blob(length), {})});
    for (const auto& adapter : all_adapters()) Bench(adapter, small, {}, Purpose::hash).expect_right_hashes(attempts);
}

TEST(GpuCryptonight, PutsTheNonceAtAnyOffset) {
    const Algorithm small = small_variant(find_algorithm("cn/1"));
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, small, {.blocks = 1, .threads = 4, .queues = 2});
        for (const u32 offset : {0, 35, 37, 39, 40, 133, 136, 403})
            bench.expect_right_search(blob_work(small, 0, offset, 407), Target(), {0x89abcdfe, 4});
    }
}

TEST(GpuCryptonight, FollowsTheHeightsProgram) {
    const Algorithm small = small_variant(find_algorithm("cn/r"));
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, small, {.blocks = 1, .threads = 4});
        for (const u64 height : {u64{1'806'260}, u64{1'806'261}, u64{1'806'260}, u64{1} << 40})
            bench.expect_right_search(blob_work(small, height), Target(), {0, 2});
    }
}

TEST(GpuCryptonight, PortableKernelsFindTheSameHits) {
    for (const char* name : {"cn/2", "cn-heavy/tube", "cn/gpu"}) {
        const Algorithm small = small_variant(find_algorithm(name));
        const gpu::Options options{
            .blocks = 2, .threads = 4, .bsleep = std::chrono::microseconds(50), .portable_kernels = true};
        for (const auto& adapter : all_adapters())
            Bench(adapter, small, options).expect_right_search(blob_work(small), Target(), {0, 11});
    }
}

TEST(GpuCryptonight, TunesItsBatchesWithinTheMemoryAndTheBufferLimit) {
    const Algorithm small = small_variant(find_algorithm("cn/0"));
    for (const auto& adapter : all_adapters()) {
        const auto card = with_traits(adapter, [](gpu::Traits& traits) {
            traits.is_gpu = true;
            traits.max_buffer_bytes = 70_KiB;
        });
        Bench(card, small, {.threads = 4, .memory_limit_bytes = 512_KiB})
            .expect_right_search(blob_work(small), Target::from_difficulty(4), {0, 150});
    }
}

TEST(GpuCryptonight, TakesFewerHashesWhereLessIsFreeThanTheDriverSays) {
    const Algorithm small = small_variant(find_algorithm("cn/0"));
    for (const auto& adapter : all_adapters()) {
        const auto card = with_traits(adapter, [](gpu::Traits& traits) { traits.is_gpu = true; }, 70_KiB);
        Bench(card, small, {.threads = 4, .memory_limit_bytes = 1_MiB})
            .expect_right_search(blob_work(small), Target::from_difficulty(4), {0, 150});
    }
}

TEST(GpuCryptonight, KeepsTheHitsOfFinishedHashesWhenTheNextAreAbandoned) {
    const Algorithm small = small_variant(find_algorithm("cn/0"));
    const Work work = blob_work(small);
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, small, {.blocks = 1, .threads = 4});
        const RangeFeed feed = bench.stopped_search(work, {0, 100}, 2);
        EXPECT_GE(feed.finished_hashes, 4);
        EXPECT_EQ(feed.hits.size(), feed.finished_hashes);
        for (const auto& [nonce, digest] : feed.hits) EXPECT_EQ(digest, bench.reference(work, nonce));
    }
}

TEST(GpuCryptonight, AbandonsABatchAndCountsNoneOfIt) {
    Algorithm endless = small_variant(find_algorithm("cn/0"));
    std::get<cryptonight::Variant>(endless.parameters).iterations = 1U << 31;
    const Work work = blob_work(endless);
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, endless, {.blocks = 1, .threads = 4});
        const RangeFeed feed = bench.stopped_search(work, {0, 100}, 1);
        EXPECT_EQ(feed.finished_hashes, 0);
        EXPECT_TRUE(feed.hits.empty());
    }
}

TEST(GpuCryptonight, RefusesALaunchSizeThatDoesNotFit) {
    const Algorithm& algorithm = find_algorithm("cn/0");
    for (const auto& adapter : all_adapters()) {
        Bench bench(adapter, algorithm, {.blocks = 1'000'000, .threads = 1});
        EXPECT_THAT([&] { bench.searcher().prepare(blob_work(algorithm), {}); },
                    testing::ThrowsMessage<OutOfMemory>(testing::HasSubstr("1000000 blocks of 1 hashes")));
        EXPECT_THROW(Bench(adapter, algorithm, {.threads = 0}), InputError);
        EXPECT_THROW(Bench(adapter, algorithm, {.bfactor = 13}), InputError);
    }
}

}  // namespace
}  // namespace adit::test
