// Windows resets a driver whose launch takes 2 s, and a desktop stutters at a fiftieth of that.
#include "gpu/model_card.hpp"
#include "gpu/rig.hpp"

namespace adit::test {
namespace {

using gpu::Seconds;

/// A card a tenth as fast as the slowest that people mine on: 0.4 MH/s of KawPow, and 30 H/s of cn/0.
class SlowCard {
public:
    Seconds longest{};
    size_t overlaps = 0;  ///< Launches that were queued before the one before had ended.

    gpu::Adapter adapter() {
        ModelCard model{[this](const ModelLaunch& launch) { return run(launch); }};
        model.traits.compute_units = 8;
        return model.adapter();
    }

private:
    static Seconds length_of(const ModelLaunch& launch) {
        constexpr double bandwidth = 0.4e6 * 64 * 256;
        const std::string& entry = launch.source.entry;
        if (entry == "search_progpow") return Seconds(launch.word(4) / 0.4e6);
        if (entry == "search_fishhash" || entry == "search_octopus") return Seconds(launch.word(4) / 0.4e6);
        if (entry == "search_autolykos") return Seconds(launch.word(4) / 4e6);
        if (entry == "build_table") return Seconds(launch.word(4) / 0.5e6);
        if (entry == "build_dataset") return Seconds(launch.word(4) * (512 * 64 / bandwidth));
        if (entry == "read_entries") return Seconds(launch.threads() * launch.word(1) * 16 / bandwidth);
        if (entry == "loop_blocks") return Seconds((launch.word(3) - launch.word(2)) * (4.0 / 524'288));
        return Seconds(1e-5);
    }

    Seconds run(const ModelLaunch& launch) {
        const Seconds length = length_of(launch);
        const auto now = gpu::Clock::now();
        if (now < end_) ++overlaps;
        end_ = std::max<decltype(end_)>(end_, now) + length;
        longest = std::max(longest, length);
        return length;
    }

    std::chrono::time_point<gpu::Clock, Seconds> end_;
};

void search_for_launches(Bench& bench, const Work& work, int launches) {
    std::stop_source stop;
    RangeFeed feed({0, u64{1} << 60});
    feed.on_take = [&] {
        if (--launches == 0) stop.request_stop();
    };
    bench.searcher().search(work, Target::from_difficulty(1'000'000'000), feed, stop.get_token());
}

TEST(GpuLaunches, StayShortOnASlowCardThroughDatasetTuningAndCeiling) {
    SlowCard card;
    const Work work = small_work("kawpow", 1, 0, 20'011);
    Bench bench(card.adapter(), *work.algorithm);
    bench.searcher().prepare(work, {});
    search_for_launches(bench, work, 10);
    EXPECT_TRUE(bench.searcher().measure_ceiling({}));
    EXPECT_LT(card.longest, Seconds(0.1));
}

TEST(GpuLaunches, OfTheOtherFamiliesWithADatasetStayShortToo) {
    for (const char* name : {"fishhash", "autolykos2", "octopus"}) {
        SlowCard card;
        const Algorithm small = small_variant(find_algorithm(name));
        Work work = sample_work(small, 0);
        work.table.bytes = work.table.cache_bytes == 0 ? 4_MiB : 2_MiB;
        Bench bench(card.adapter(), small, {.threads = 256});
        bench.searcher().prepare(work, {});
        search_for_launches(bench, work, 10);
        EXPECT_TRUE(bench.searcher().measure_ceiling({}));
        EXPECT_LT(card.longest, Seconds(0.1)) << name;
    }
}

TEST(GpuLaunches, AreCutShortWhereTheUserAsksForHugeOnes) {
    SlowCard card;
    const Work work = small_work("kawpow");
    Bench bench(card.adapter(), *work.algorithm, {.threads = 64, .batch_hashes = u64{1} << 30, .queues = 1});
    bench.searcher().prepare(work, {});
    search_for_launches(bench, work, 4);
    EXPECT_LT(card.longest, 1.1 * gpu::longest_launch);
}

TEST(GpuLaunches, OfCryptonightAreCutShortWhereTheUserAsksForOne) {
    SlowCard card;
    Algorithm algorithm = find_algorithm("cn/0");
    std::get<cryptonight::Variant>(algorithm.parameters).iterations /= 8;
    const Work work = sample_work(algorithm, 0);
    Bench bench(card.adapter(), algorithm, {.blocks = 1, .queues = 1, .bfactor = 0});
    bench.searcher().prepare(work, {});
    search_for_launches(bench, work, 2);
    EXPECT_GT(card.longest, 0.2 * gpu::longest_launch);
    EXPECT_LT(card.longest, 1.1 * gpu::longest_launch);
}

TEST(GpuLaunches, ComeOneAtATimeForASmoothDesktop) {
    for (const bool is_smooth : {false, true}) {
        SlowCard card;
        const Work work = small_work("kawpow", 1, 0, 20'011);
        Bench bench(card.adapter(), *work.algorithm, {.threads = 64, .batch_hashes = 40'000, .is_smooth = is_smooth});
        bench.searcher().prepare(work, {});
        search_for_launches(bench, work, 8);
        if (is_smooth) {
            EXPECT_EQ(card.overlaps, 0);
        }
        // The first slice of a dataset is a guess.
        EXPECT_EQ(card.longest < Seconds(0.05), is_smooth) << card.longest.count();
    }
}

TEST(GpuLaunches, SoonReachTheirLengthOnAFastCard) {
    u32 most_nonces = 0;
    const ModelCard model{[&](const ModelLaunch& launch) {
        if (launch.source.entry == "search_ethash") most_nonces = std::max(most_nonces, launch.word(4));
        return Seconds(launch.threads() / 1e9);
    }};
    const Work work = small_work("ethash");
    Bench bench(model.adapter(), *work.algorithm, {.threads = 64});
    bench.searcher().prepare(work, {});
    search_for_launches(bench, work, 100);
    EXPECT_GT(most_nonces, 1'000'000);
}

TEST(GpuLaunches, FillACardWhoseEveryLaunchIsLongerThanTheGoal) {
    u32 last_groups = 0;
    ModelCard model{[&](const ModelLaunch& launch) {
        last_groups = launch.groups;
        return Seconds(0.012);
    }};
    model.traits.compute_units = 8;
    const Work work = small_work("kawpow");
    Bench bench(model.adapter(), *work.algorithm, {.threads = 256, .queues = 1});
    bench.searcher().prepare(work, {});
    search_for_launches(bench, work, 12);
    EXPECT_EQ(last_groups, 8);
}

}  // namespace
}  // namespace adit::test
