#include "cpu/cryptonight/searcher.hpp"

#include <filesystem>
#include <future>
#include <set>
#include <thread>

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "cpu/paths.hpp"
#include "cpu/verifier.hpp"
#include "support/eventually.hpp"
#include "support/known_answers.hpp"
#include "support/reference.hpp"

namespace adit::cpu {
namespace {

/// Hands out a range in short pieces, and keeps what comes back.
class RecordingFeed : public Feed {
public:
    explicit RecordingFeed(NonceRange range) : left_(range) {}

    NonceRange take(u64 count) override {
        const std::scoped_lock lock(mutex_);
        threads.insert(std::this_thread::get_id());
        const NonceRange taken{left_.first, std::min({count, left_.count, ++takes % 2 == 0 ? count : 3})};
        left_ = {left_.first + taken.count, left_.count - taken.count};
        return taken;
    }

    void found(const Hit& hit) override {
        const std::scoped_lock lock(mutex_);
        EXPECT_TRUE(hits.emplace(hit.nonce, hit.digest).second);
    }

    void finished(u64 count, double /*seconds*/) override { hashes += count; }

    std::map<u64, Digest> hits;
    std::set<std::thread::id> threads;
    std::atomic<u64> hashes = 0;
    std::atomic<u64> takes = 0;

private:
    std::mutex mutex_;
    NonceRange left_;
};

struct RecordingReporter : Reporter {
    void note(std::string_view text) override { notes += text; }
    void tuning(bool is_under_way) override { is_tuning = is_under_way; }
    void dataset_progress(const TableKey& /*table*/, double fraction) override { fractions.push_back(fraction); }
    void dataset_built(const TableKey& /*table*/, double /*seconds*/) override { ++builds; }

    std::string notes;
    std::vector<double> fractions;
    int builds = 0;
    bool is_tuning = false;
};

class SearcherTest : public testing::Test {
protected:
    void start(const Work& work, const Options& options, Purpose purpose = Purpose::search) {
        searcher.reset();
        processor = make_processor(options, caches);
        searcher = processor->make_searcher(*work.algorithm, purpose, reporter);
        searcher->prepare(work, {});
    }

    /// Searches the last `count` nonces for half of all hashes. The verifier is compared with the reference elsewhere.
    void expect_right_hits(const Work& work, u64 count) {
        const u64 first = (work.algorithm->has_table() ? 0 : u64{1} << 32) - count;
        const Target target = Target::from_difficulty(2);
        RecordingFeed feed({first, count});
        searcher->prepare(work, {});
        searcher->search(work, target, feed, {});

        std::map<u64, Digest> expected;
        for (u64 i = 0; i < count; ++i)
            if (const Digest digest = verifier.hash(work, first + i, {});
                target.is_met_by(digest.hash, work.algorithm->hash_order()))
                expected[first + i] = digest;
        EXPECT_EQ(feed.hits, expected) << work.algorithm->name;
        EXPECT_EQ(feed.hashes, count);
    }

    void search_until_built(const Work& work) {
        const int builds = reporter.builds;
        for (int turn = 0; turn < 100 && reporter.builds == builds; ++turn) expect_right_hits(work, 40);
        EXPECT_EQ(reporter.builds, builds + 1);
    }

    CacheStore caches;
    Verifier verifier{caches};
    RecordingReporter reporter;
    std::unique_ptr<Processor> processor;
    std::unique_ptr<Searcher> searcher;
};

TEST_F(SearcherTest, FindsEveryHitOfEveryAlgorithmAcrossJobs) {
    for (const Algorithm& algorithm : algorithms()) {
        const test::SmallAlgorithm small(algorithm);
        start(small.work(), {.threads = 3});
        expect_right_hits(small.work(1, 2), 41);
        expect_right_hits(small.work(2, 3), 10);
    }
}

TEST_F(SearcherTest, MovesToTheDatasetOfEachEpoch) {
    for (const char* name : {"ethash", "kawpow"}) {
        start(test::small_work(name), {.threads = 2});
        for (const u64 height : {0, 30'000}) {
            reporter.fractions.clear();
            search_until_built(test::small_work(name, 1, height));
            EXPECT_TRUE(std::ranges::is_sorted(reporter.fractions));
            EXPECT_THAT(reporter.fractions, testing::Contains(1.0));
            expect_right_hits(test::small_work(name, 2, height + 3), 70);
        }
    }
    EXPECT_EQ(reporter.builds, 4);
    EXPECT_EQ(reporter.notes, "");
}

TEST_F(SearcherTest, BuildsATableOnlyAtTheHeightsWhereItChanges) {
    const std::map<std::string, std::vector<u64>> changes{
        {"fishhash", {0}}, {"karlsenhashv2", {0}}, {"autolykos2", {614'399, 614'400, 7}}, {"octopus", {0, 524'288}}};
    for (const auto& [name, heights] : changes) {
        const test::SmallAlgorithm small(find_algorithm(name));
        start(small.work(), {.threads = 2});
        for (const u64 height : heights) {
            search_until_built(small.work(1, height));
            reporter.fractions.clear();
            expect_right_hits(small.work(2, name == "autolykos2" ? height : height + 500'000), 70);
            EXPECT_TRUE(reporter.fractions.empty()) << name;
        }
    }
    EXPECT_EQ(reporter.notes, "");
}

TEST_F(SearcherTest, HashesLongBeforeTheDatasetIsBuilt) {
    const Work work = test::small_work("ethash", 1, 0, 1'000'003);
    start(work, {.threads = 1});
    expect_right_hits(work, 10);
    EXPECT_EQ(reporter.builds, 0);
}

TEST_F(SearcherTest, StaysOnTheLightCacheAndSaysSoWhenMemoryIsShort) {
    const Work work = test::small_work("ethash");
    start(work, {.threads = 2, .memory_limit_bytes = work.table.bytes - 1});
    expect_right_hits(work, 100);
    EXPECT_THAT(reporter.notes, testing::HasSubstr("stays on the light cache"));
    EXPECT_TRUE(reporter.fractions.empty());
}

TEST_F(SearcherTest, OneThreadMeansTheCallersAlone) {
    const auto thread_count = [] {
        return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task"));
    };
    const auto before = thread_count();
    const Work work = test::small_work("ethash", 1, 0, 1'000'003);
    start(work, {.threads = 1});
    RecordingFeed feed({0, 100});
    searcher->search(work, Target(), feed, {});
    EXPECT_EQ(feed.threads, std::set{std::this_thread::get_id()});
    EXPECT_LE(thread_count(), before);
}

TEST_F(SearcherTest, HashesAttemptsInOrderWithNoDataset) {
    ReferenceHasher reference(caches);
    for (const char* name : {"ethash", "kawpow", "karlsenhashv2", "autolykos2", "octopus", "cn/r", "cn/gpu"}) {
        const test::SmallAlgorithm small(find_algorithm(name));
        start(small.work(), {.threads = 3, .memory_limit_bytes = 0}, Purpose::hash);
        std::vector<Attempt> attempts;
        std::vector<Digest> expected;
        for (u8 i = 0; i < 29; ++i) {
            attempts.push_back({small.work(i), i});
            expected.push_back(reference.hash(small.work(i), i, {}));
        }
        EXPECT_EQ(searcher->hash(attempts, {}), expected) << name;
        EXPECT_TRUE(searcher->hash({}, {}).empty());
    }
    EXPECT_EQ(reporter.notes, "");
}

TEST_F(SearcherTest, AStopAbandonsAHashThatWouldTakeMinutes) {
    for (const char* name : {"cn/2", "cn/gpu"}) {
        cryptonight::Variant variant = test::small_variant(find_algorithm(name)).variant();
        variant.iterations = 0xffff'ffff;
        const Algorithm endless{name, variant};
        const Work work = Work::from_blob(endless, Bytes(76), std::nullopt, 39);
        for (const Features& features : test::feature_sets()) {
            start(work, {.threads = 2, .features = features});
            const std::stop_source source;
            RecordingFeed feed({0, 100});
            auto search =
                std::async(std::launch::async, [&] { searcher->search(work, Target(), feed, source.get_token()); });
            EXPECT_TRUE(test::eventually([&] { return feed.takes >= 2; }));
            source.request_stop();
            ASSERT_EQ(search.wait_for(test::patience), std::future_status::ready);
            search.get();
            EXPECT_EQ(feed.hashes, 0U);
            EXPECT_TRUE(feed.hits.empty());
            EXPECT_THROW(searcher->hash(std::vector<Attempt>{{work}}, source.get_token()), Cancelled);
        }
    }
}

TEST_F(SearcherTest, AFailureOnAnyThreadEndsTheSearch) {
    struct FailingFeed : RecordingFeed {
        using RecordingFeed::RecordingFeed;
        void found(const Hit& hit) override {
            if (hit.nonce == 20) throw Error("the feed failed");
        }
    } feed({0, ~u64{0}});
    const Work work = test::small_work("ethash");
    start(work, {.threads = 3});
    EXPECT_EQ(test::message_of<Error>([&] { searcher->search(work, Target(), feed, {}); }), "the feed failed");
}

TEST_F(SearcherTest, RefusesAnImpossibleNumberOfThreads) {
    for (const u32 threads : {0U, 1'000'000U}) EXPECT_THROW(make_processor({.threads = threads}, caches), InputError);
}

TEST_F(SearcherTest, DescribesTheProcessor) {
    const ProcessorInfo info = make_processor({.features = {}}, caches)->info();
    EXPECT_FALSE(info.name.empty());
    EXPECT_EQ(info.driver, "portable code");
    EXPECT_GE(info.compute_units, 1U);
    EXPECT_LE(info.compute_units, std::thread::hardware_concurrency());
}

TEST_F(SearcherTest, FindsEveryHitWhileItTimesTheInterleave) {
    const test::SmallAlgorithm small(find_algorithm("cn/2"));
    start(small.work(), {.threads = 2});
    ASSERT_EQ(reporter.is_tuning, Features::detect().aes);
    EXPECT_TRUE(test::eventually([&] {
        expect_right_hits(small.work(), 200);
        return !reporter.is_tuning;
    }));
    EXPECT_EQ(reporter.notes.starts_with("2 threads with "), Features::detect().aes);
}

TEST(CryptonightShape, HasAsManyThreadsAsFitTheCache) {
    const auto shape = [](const char* name, u64 cache_bytes, std::optional<u32> threads = std::nullopt) {
        return cryptonight_shape(find_algorithm(name).variant(), {.threads = threads, .features = {.aes = true}},
                                 {.threads = 8, .cache_bytes = cache_bytes});
    };
    EXPECT_EQ(shape("cn/0", 9_MiB), (Shape{4, max_ways}));
    EXPECT_EQ(shape("cn/0", 36_MiB), (Shape{8, max_ways}));
    EXPECT_EQ(shape("cn-heavy/0", 3_MiB), (Shape{1, max_ways}));
    EXPECT_EQ(shape("cn/gpu", 3_MiB), (Shape{8, 1}));
    EXPECT_EQ(shape("cn/0", 0), (Shape{8, max_ways}));
    EXPECT_EQ(shape("cn/0", 9_MiB, 16), (Shape{16, max_ways}));
}

}  // namespace
}  // namespace adit::cpu
