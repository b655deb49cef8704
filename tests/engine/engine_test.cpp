#include <ctime>

#include "engine/fixture.hpp"

namespace adit::engine {
namespace {

TEST_F(EngineTest, EightUnequalDevicesAllContributeAndShareNoNonce) {
    for (u64 i = 1; i <= 8; ++i) add_device().batch_nonces = i * i;
    const NonceSpace space{.prefix = 0xabcdef0000000000, .free_bits = 40};
    start(job_of(work_of(1), 16, space));
    EXPECT_TRUE(eventually([&] {
        return std::ranges::all_of(engine->devices(), [](const DeviceStatus& one) { return one.shares >= 3; });
    }));
    EXPECT_GE(distinct_nonces(space), 24U);
    std::set<size_t> finders;
    for (const Share& share : recorder.shares()) finders.insert(share.device);
    EXPECT_THAT(finders, testing::ElementsAre(10, 11, 12, 13, 14, 15, 16, 17));
}

TEST_F(EngineTest, SearchesASmallSpaceOnceSaysSoAndIdles) {
    add_device().batch_nonces = 1000;
    add_device().batch_nonces = 777;
    const NonceSpace space{.prefix = 0x123456789abc0000, .free_bits = 16};
    const JobPtr job = job_of(work_of(1), 64, space);
    u64 solutions = 0;
    for (u64 i = 0; i < 65'536; ++i)
        solutions += job->target.is_met_by(test::toy_hash(job->work, space.prefix + i).hash, std::endian::big);

    start(job);
    ASSERT_TRUE(eventually([&] { return recorder.share_count == solutions && all_are(DeviceState::idle); }));
    const int searches = riggings[0].searches;
    engine->set_job(job_of(work_of(1), 2, space));
    ASSERT_TRUE(eventually([&] { return riggings[0].searches > searches && all_are(DeviceState::idle); }));
    EXPECT_EQ(distinct_nonces(space), 65'536U);
    EXPECT_EQ(recorder.share_count, solutions);
    EXPECT_EQ(recorder.used_up, 1);
}

TEST_F(EngineTest, KeepsTheCounterWhenAJobReturnsWithAnotherTarget) {
    add_device().batch_nonces = 16;
    const NonceSpace space{.free_bits = 12};
    start(nullptr);
    for (u64 round = 0; recorder.used_up == 0; ++round) {
        engine->set_job(job_of(work_of(1), 100 + round, space));
        const int batches = riggings[0].batches_begun;
        ASSERT_TRUE(eventually([&] { return riggings[0].batches_begun > batches || recorder.used_up > 0; }));
        engine->set_job(nullptr);
    }
    EXPECT_EQ(distinct_nonces(space), 4096U);
}

TEST_F(EngineTest, LosesAndMislabelsNoHitAcrossChanges) {
    for (int i = 0; i < 3; ++i) add_device();
    start(nullptr);
    const Algorithm& pico = find_algorithm("cn-pico");
    for (u8 round = 0; round < 60; ++round) {
        const JobPtr job = round % 5 == 4
                               ? job_of(Work::from_blob(pico, Bytes(76, round), std::nullopt, 39), 3, {0, 32})
                               : job_of(work_of(round, round / 7), 2 + round % 9);
        const u64 shares = recorder.share_count;
        engine->set_job(job);
        ASSERT_TRUE(eventually([&] { return recorder.share_count > shares + 20; }));
    }
    engine->set_job(nullptr);
    ASSERT_TRUE(eventually([&] { return all_are(DeviceState::idle); }));
    const u64 hits = riggings[0].hits + riggings[1].hits + riggings[2].hits;
    EXPECT_TRUE(eventually([&] { return recorder.share_count == hits; }));
    for (const Share& share : recorder.shares()) {
        ASSERT_EQ(share.digest, test::toy_hash(share.job->work, share.nonce));
        ASSERT_TRUE(share.job->target.is_met_by(share.digest.hash, share.job->work.algorithm->hash_order()));
    }
    EXPECT_EQ(recorder.dropped_hits, 0U);
    EXPECT_EQ(riggings[0].most_searchers, 1);
}

TEST_F(EngineTest, CountsAWrongDigestAgainstItsDevice) {
    add_device().corrupts_hits = true;
    add_device();
    start(job_of(work_of(1), 8));
    ASSERT_TRUE(eventually([&] { return recorder.dropped_hits >= 10 && recorder.share_count >= 10; }));
    EXPECT_GE(device(0).wrong_hits, 10U);
    EXPECT_EQ(device(0).shares, 0U);
    EXPECT_EQ(device(1).wrong_hits, 0U);
}

TEST_F(EngineTest, ComparesAllBitsAndTakesATieForNoError) {
    add_device();
    start(nullptr);
    for (const u8 below : {u8{1}, u8{0}}) {
        const Work work = work_of(below);
        Hash256 boundary = std::min(test::toy_hash(work, 0).hash, test::toy_hash(work, 1).hash);
        ASSERT_GT(boundary[31], 0);
        boundary[31] -= below;
        engine->set_job(
            std::make_shared<const Job>(Job{.work = work, .target = Target(boundary), .nonces = {.free_bits = 1}}));
        ASSERT_TRUE(eventually([&] { return recorder.used_up == 2 - below; }));
    }
    ASSERT_TRUE(eventually([&] { return recorder.share_count > 0; }));
    engine.reset();
    EXPECT_EQ(riggings[0].hits, 2U);
    ASSERT_EQ(recorder.share_count, 1U);
    EXPECT_EQ(recorder.shares()[0].job->work, work_of(0));
    EXPECT_EQ(recorder.dropped_hits, 0U);
}

TEST_F(EngineTest, WaitingChecksHoldTheSearchBackButNotAJobChange) {
    test::Rigging& rigging = add_device();
    rigging.batch_nonces = 1'000'000;
    start(job_of(work_of(1), u64{1} << 60, {.free_bits = 4}));
    ASSERT_TRUE(eventually([&] { return recorder.used_up == 1; }));

    hasher.gate.shut();
    engine->set_job(job_of(work_of(2), 1));
    ASSERT_TRUE(eventually([&] { return rigging.hits >= usual_waiting_hits; }));
    EXPECT_TRUE(supervises_until([&] { return clock.elapsed() > Seconds(5); }));
    EXPECT_LE(rigging.hits, usual_waiting_hits + 4);

    engine->set_job(nullptr);
    ASSERT_TRUE(eventually([&] { return all_are(DeviceState::idle); }));
    EXPECT_EQ(rigging.hits, 256U);
    hasher.gate.open();
    EXPECT_TRUE(eventually([&] { return recorder.share_count == 256; }));
}

TEST_F(EngineTest, EndsWhileADeviceWaitsForTheChecker) {
    add_device();
    start(job_of(work_of(1), 1));
    ASSERT_TRUE(eventually([&] { return recorder.share_count > 0; }));
    hasher.gate.shut();
    ASSERT_TRUE(eventually([&] { return riggings[0].hits >= recorder.share_count + usual_waiting_hits; }));
    engine.reset();
    EXPECT_EQ(riggings[0].searchers, 0);
}

TEST_F(EngineTest, ADatasetBuildOutlivesJobsOfItsEpochOnly) {
    test::Rigging& rigging = add_device();
    rigging.prepare_gate.shut();
    start(job_of(work_of(1), 8));
    ASSERT_TRUE(eventually([&] { return rigging.prepares == 1; }));
    engine->set_job(job_of(work_of(2), 8));
    engine->set_job(nullptr);
    engine->set_job(job_of(work_of(3), 8));
    EXPECT_TRUE(supervises_until([&] { return clock.elapsed() > Seconds(5); }));
    EXPECT_EQ(rigging.cancelled_prepares, 0);

    engine->set_job(job_of(work_of(4, 1), 8));
    ASSERT_TRUE(eventually([&] { return rigging.prepares == 2; }));
    EXPECT_EQ(rigging.cancelled_prepares, 1);
    engine.reset();
    EXPECT_EQ(rigging.cancelled_prepares, 2);
    EXPECT_EQ(recorder.stops, 0);
}

TEST_F(EngineTest, TestsKnownAnswersOncePerAlgorithmAndEpoch) {
    test::Rigging& rigging = add_device();
    start(nullptr);
    const auto tests_after = [&](const Work& work) {
        turn_to(work, rigging);
        return rigging.tests.load();
    };
    EXPECT_EQ(tests_after(work_of(1)), 1);
    EXPECT_EQ(tests_after(work_of(2)), 1);
    EXPECT_EQ(tests_after(work_of(2, 1)), 2);
    EXPECT_EQ(tests_after(test::small_work("kawpow", 1, 7500)), 3);
    EXPECT_EQ(tests_after(test::small_work("kawpow", 1, 7503)), 3);
}

TEST_F(EngineTest, ADeviceThatFailsTheKnownAnswersNeverSearches) {
    add_device().corrupts_hashes = true;
    start(job_of(work_of(1), 8));
    ASSERT_TRUE(eventually([&] { return engine->is_stuck(); }));
    EXPECT_EQ(device(0).state, DeviceState::failed);
    EXPECT_THAT(device(0).problem, HasSubstr("known-answer test for ethash"));
    EXPECT_EQ(riggings[0].searches, 0);
}

TEST_F(EngineTest, ASmallDeviceSaysSoOnceIdlesAndResumes) {
    add_device().largest_epoch = 0;
    add_device();
    start(job_of(work_of(1), 1000));
    ASSERT_TRUE(goes_on(0));
    for (u8 header = 2; header < 6; ++header) {
        engine->set_job(job_of(work_of(header, 1), 1000));
        ASSERT_TRUE(eventually([&] { return recorder.stops > 0; }));
        ASSERT_TRUE(goes_on(1));
    }
    EXPECT_EQ(device(0).state, DeviceState::too_small);
    EXPECT_EQ(device(0).problem, "epoch 1 is too large");
    EXPECT_FALSE(engine->is_stuck());

    engine->set_job(job_of(work_of(1), 1000));
    EXPECT_TRUE(goes_on(0));
    EXPECT_TRUE(goes_on(1));
    EXPECT_EQ(recorder.stops, 1);
}

TEST_F(EngineTest, IsStuckOnlyWhenNoDeviceCanMineTheLatestJob) {
    add_device().largest_epoch = 0;
    add_device();
    start(job_of(work_of(1), 1000));
    riggings[1].fails_search = true;
    ASSERT_TRUE(eventually([&] { return device(1).state == DeviceState::failed; }));
    EXPECT_EQ(device(1).problem, "the card fell off the bus");
    EXPECT_TRUE(goes_on(0));
    EXPECT_FALSE(engine->is_stuck());

    engine->set_job(job_of(work_of(1, 1), 1000));
    EXPECT_TRUE(eventually([&] { return engine->is_stuck(); }));
    engine->set_job(job_of(work_of(2), 1000));
    EXPECT_FALSE(engine->is_stuck());
}

TEST_F(EngineTest, CountsHashesOfAReplacedJobApartAndKeepsTheirHits) {
    test::Rigging& rigging = add_device();
    rigging.batch_gate.shut();
    const JobPtr job = job_of(work_of(1), 1);
    start(job);
    const bool has_begun = eventually([&] { return rigging.batches_begun == 1; });
    engine->set_job(nullptr);
    rigging.batch_gate.open();
    ASSERT_TRUE(has_begun);
    ASSERT_TRUE(eventually([&] { return recorder.share_count == 64 && all_are(DeviceState::idle); }));
    EXPECT_EQ(device(0).late_hashes, 64U);
    EXPECT_EQ(device(0).current_hashes, 0U);
    EXPECT_EQ(recorder.shares().back().job, job);
}

TEST_F(EngineTest, MeasuresThePauseBetweenSearchesButNotTheWaitForAJob) {
    test::Rigging& rigging = add_device();
    start(job_of(work_of(1), 1000));
    ASSERT_TRUE(goes_on(0));
    engine->set_job(nullptr);
    ASSERT_TRUE(eventually([&] { return all_are(DeviceState::idle); }));
    clock.advance(Seconds(10));
    engine->set_job(job_of(work_of(2), 1000));
    ASSERT_TRUE(goes_on(0));
    EXPECT_EQ(device(0).longest_pause.count(), 0);

    clock.advance(Seconds(10));
    rigging.prepare_gate.shut();
    engine->set_job(job_of(work_of(3), 1000));
    ASSERT_TRUE(eventually([&] { return rigging.prepares == 3; }));
    clock.advance(Seconds(3));
    rigging.prepare_gate.open();
    ASSERT_TRUE(goes_on(0));
    EXPECT_NEAR(device(0).longest_pause.count(), 3, 1e-6);
    EXPECT_NEAR(device(0).longest_switch.count(), 3, 1e-6);
}

TEST_F(EngineTest, SleepsWhileDevicesWork) {
    for (int i = 0; i < 4; ++i) add_device().batch_time = std::chrono::milliseconds(50);
    start(job_of(work_of(1), 1000));
    ASSERT_TRUE(eventually([&] { return recorder.starts == 4; }));
    // Ten batches are half a second, and the engine may have 5% of a core for each device.
    const std::clock_t before = std::clock();
    const int batches = riggings[0].batches_begun;
    ASSERT_TRUE(eventually([&] { return riggings[0].batches_begun > batches + 10; }));
    EXPECT_LT(static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC, 4 * 0.05 * 0.5);
}

}  // namespace
}  // namespace adit::engine
