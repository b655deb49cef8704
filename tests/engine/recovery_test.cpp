#include "engine/fixture.hpp"

namespace adit::engine {
namespace {

constexpr u64 never_met = u64{1} << 60;

class RecoveryTest : public EngineTest {
protected:
    RecoveryTest() { policy = {}; }

    /// Lets a device that has erred for the `number`th time in a row start again.
    void wait_out_restart(size_t index, u32 number) {
        ASSERT_TRUE(eventually([&] { return device(index).restarts == number; }));
        clock.advance(policy.first_back_off * (1 << (number - 1)) + Seconds(0.001));
    }

    /// Ends the engine while a device hangs, and then lets that one come back to find itself alone.
    void end_without(test::Rigging& rigging) {
        engine.reset();
        EXPECT_EQ(recorder.left_behind, 1);
        const u64 shares = recorder.share_count;
        rigging.batch_gate.open();
        rigging.reset_gate.open();
        EXPECT_TRUE(eventually([&] { return rigging.processors == 0; }));
        EXPECT_EQ(recorder.share_count, shares);
    }
};

TEST_F(RecoveryTest, EightUnequalDevicesMineOnThroughFourFaults) {
    policy.spot_check_interval = Seconds(1e6);
    for (u64 i = 1; i <= 8; ++i) add_device().batch_nonces = i * i;
    riggings[0].is_healed_by_reset = true;
    riggings[2].largest_epoch = 0;
    const NonceSpace space{.prefix = 0xabcdef0000000000, .free_bits = 40};
    start(job_of(work_of(1, 1), 64, space));
    ASSERT_TRUE(eventually([&] { return recorder.starts == 7; }));

    riggings[0].fails_search = true;
    riggings[1].batch_gate.shut();
    riggings[3].dataset_is_damaged = true;
    wait_out_restart(0, 1);
    EXPECT_TRUE(supervises_until([&] { return device(1).state == DeviceState::failed; }, {0, 3, 4, 5, 6, 7}));
    EXPECT_GT(clock.elapsed(), policy.search_silence + policy.hang_grace);
    EXPECT_THAT(device(1).problem, HasSubstr("hangs"));
    EXPECT_TRUE(device(1).is_drivers_fault);
    EXPECT_EQ(device(2).state, DeviceState::too_small);
    for (const size_t mended : {0, 3}) {
        EXPECT_TRUE(eventually([&] { return device(mended).restarts == 1 && riggings[mended].resets == 1; }));
        const u64 shares = device(mended).shares;
        EXPECT_TRUE(eventually([&] { return device(mended).shares > shares + 5; }));
    }
    EXPECT_GE(device(3).wrong_hits, Health::usual_wrong_hash_limit);
    EXPECT_FALSE(riggings[3].dataset_is_damaged);
    for (size_t healthy = 4; healthy < 8; ++healthy) {
        EXPECT_TRUE(goes_on(healthy));
        EXPECT_EQ(riggings[healthy].searches, 1);
        EXPECT_EQ(device(healthy).wrong_hits, 0U);
    }
    EXPECT_FALSE(engine->is_stuck());

    end_without(riggings[1]);
    EXPECT_GT(distinct_nonces(space), 0U);
    std::set<u64> nonces;
    for (const Share& share : recorder.shares()) {
        ASSERT_TRUE(nonces.insert(share.nonce).second);
        ASSERT_EQ(share.digest, test::toy_hash(share.job->work, share.nonce));
        ASSERT_TRUE(share.job->target.is_met_by(share.digest.hash, std::endian::big));
    }
}

TEST_F(RecoveryTest, GivesUpADeviceThatGoesOnErring) {
    add_device();
    add_device().fails_search = true;
    start(job_of(work_of(1), 1000));
    ASSERT_TRUE(goes_on(0));
    riggings[0].fails_search = true;
    for (u32 number = 1; number <= policy.most_restarts; ++number) {
        ASSERT_TRUE(eventually([&] { return device(1).restarts == number; }));
        wait_out_restart(0, number);
    }
    ASSERT_TRUE(eventually([&] { return engine->is_stuck(); }));
    EXPECT_EQ(device(0).restarts, policy.most_restarts);
    EXPECT_EQ(device(0).problem, "the card fell off the bus");
    EXPECT_EQ(riggings[0].most_searchers, 1);
    EXPECT_TRUE(device(0).is_drivers_fault);
    EXPECT_TRUE(device(1).is_drivers_fault);
    EXPECT_EQ(device(1).batches, 0U);
}

TEST_F(RecoveryTest, BacksOffWhateverJobsCome) {
    add_device().fails_search = true;
    add_device();
    start(job_of(work_of(1), 1000));
    ASSERT_TRUE(eventually([&] { return device(0).restarts == 1; }));
    turn_to(work_of(2, 1), riggings[1]);
    EXPECT_TRUE(goes_on(1));
    EXPECT_EQ(riggings[0].prepares, 1);
    EXPECT_EQ(device(0).state, DeviceState::recovering);
    wait_out_restart(0, 1);
    EXPECT_TRUE(eventually([&] { return riggings[0].prepares == 2; }));
}

TEST_F(RecoveryTest, DoesNotRetryWrongOptions) {
    add_device().has_wrong_options = true;
    start(job_of(work_of(1), 1000));
    ASSERT_TRUE(comes_to(0, DeviceState::failed));
    EXPECT_EQ(riggings[0].prepares, 1);
    EXPECT_FALSE(device(0).is_drivers_fault);
}

TEST_F(RecoveryTest, RestartsAHungDeviceThatHeedsTheStop) {
    policy.hang_grace = Seconds(1e6);
    policy.spot_check_interval = Seconds(1e6);
    add_device();
    start(job_of(work_of(1), 1000));
    ASSERT_TRUE(goes_on(0));
    riggings[0].stalls = true;
    ASSERT_TRUE(eventually([&] { return !riggings[0].stalls; }));
    ASSERT_TRUE(supervises_until([&] { return device(0).state == DeviceState::recovering; }));
    wait_out_restart(0, 1);
    EXPECT_TRUE(goes_on(0));
    EXPECT_EQ(device(0).restarts, 1U);
}

TEST_F(RecoveryTest, NoticesADriverThatHangsWhileItIsClosed) {
    policy.preparation_silence = Seconds(10);
    add_device().reset_gate.shut();
    start(job_of(work_of(1), 1000));
    EXPECT_TRUE(goes_on(0));
    riggings[0].fails_search = true;
    EXPECT_TRUE(supervises_until([&] { return device(0).state == DeviceState::failed; }));
    EXPECT_TRUE(device(0).is_drivers_fault);
    end_without(riggings[0]);
}

TEST_F(RecoveryTest, EndsWithoutADeviceThatHasJustHung) {
    policy.shutdown_patience = Seconds(0.05);
    add_device().batch_gate.shut();
    start(job_of(work_of(1), 1));
    EXPECT_TRUE(eventually([&] { return riggings[0].batches_begun == 1; }));
    end_without(riggings[0]);
}

TEST_F(RecoveryTest, ASlowStartOrASlowCheckerIsNoHang) {
    add_device().prepare_gate.shut();
    add_device();
    start(job_of(work_of(1), 1));
    ASSERT_TRUE(goes_on(1));
    hasher.gate.shut();
    ASSERT_TRUE(eventually([&] { return riggings[1].hits >= recorder.share_count + usual_waiting_hits; }));
    EXPECT_TRUE(supervises_until([&] { return clock.elapsed() > 4 * policy.search_silence; }));
    hasher.gate.open();
    riggings[0].prepare_gate.open();
    EXPECT_TRUE(goes_on(0) && goes_on(1));
    EXPECT_EQ(device(0).restarts + device(1).restarts, 0U);
}

TEST_F(RecoveryTest, SpotChecksFindDamageWithoutAnyShare) {
    add_device();
    start(job_of(work_of(1), never_met));
    ASSERT_TRUE(clock.runs_until(policy.spot_check_interval, [&] { return goes_on(0) && riggings[0].tests > 5; }));
    EXPECT_EQ(device(0).wrong_hits, 0U);
    riggings[0].dataset_is_damaged = true;
    ASSERT_TRUE(clock.runs_until(policy.spot_check_interval, [&] { return goes_on(0) && device(0).restarts > 0; }));
    EXPECT_TRUE(eventually([&] { return !riggings[0].dataset_is_damaged; }));
    EXPECT_TRUE(goes_on(0));
    EXPECT_EQ(device(0).restarts, 1U);
    EXPECT_GT(distinct_nonces({}), 0U);
}

TEST_F(RecoveryTest, ASpotCheckIsNeverAShare) {
    add_device().loses_hits = true;
    start(job_of(work_of(1), 1));
    ASSERT_TRUE(clock.runs_until(policy.spot_check_interval, [&] { return goes_on(0) && riggings[0].tests > 5; }));
    EXPECT_EQ(recorder.share_count, 0U);
}

TEST_F(RecoveryTest, ASmallDeviceResumesOnceMemoryIsFreed) {
    add_device().largest_epoch = 0;
    start(job_of(work_of(1, 1), 1000));
    ASSERT_TRUE(clock.runs_until(policy.memory_retry_interval, [&] { return riggings[0].prepares > 3; }));
    EXPECT_EQ(device(0).state, DeviceState::too_small);
    riggings[0].largest_epoch = 1;
    EXPECT_TRUE(clock.runs_until(policy.memory_retry_interval, [&] { return !device(0).is_stopped(); }));
    EXPECT_TRUE(goes_on(0));
    EXPECT_EQ(recorder.stops, 1);
}

TEST_F(RecoveryTest, AHotCardPausesAndResumesOnlyOnceItIsCool) {
    has_sensors = true;
    add_device();
    add_device();
    start(job_of(work_of(1), 1000));
    ASSERT_TRUE(goes_on(0));
    riggings[0].celsius = 90;
    ASSERT_TRUE(supervises_until([&] { return device(0).state == DeviceState::too_hot; }, {1}));
    const u64 hashes = device(0).hashes();
    riggings[0].celsius = 76;
    engine->set_job(job_of(work_of(2), 1000));
    ASSERT_TRUE(supervises_until([&] { return device(0).temperature_celsius == 76; }, {1}));
    const Seconds later = clock.elapsed() + Seconds(5);
    EXPECT_TRUE(supervises_until([&] { return clock.elapsed() > later; }, {1}));
    EXPECT_EQ(device(0).hashes(), hashes);
    riggings[0].celsius = 75;
    EXPECT_TRUE(supervises_until([&] { return recorder.heat_changes == 2; }, {1}));
    EXPECT_TRUE(goes_on(0));
    EXPECT_EQ(device(0).power_sum.mean_since({}), 200);
    EXPECT_EQ(riggings[0].resets, 0);
}

TEST_F(RecoveryTest, AHungSensorStallsNeitherItsCardNorAnothersReadings) {
    has_sensors = true;
    add_device().sensor_gate.shut();
    add_device().celsius = 99;
    start(job_of(work_of(1), 1000));
    EXPECT_TRUE(goes_on(0));
    EXPECT_TRUE(supervises_until([&] { return device(1).state == DeviceState::too_hot; }, {0}));
    EXPECT_FALSE(device(0).watts);
    riggings[0].sensor_gate.open();
    EXPECT_TRUE(eventually([&] { return device(0).watts == 200; }));
}

TEST_F(RecoveryTest, NamesEachCardWithoutASensorOnce) {
    add_device();
    add_device();
    start(job_of(work_of(1), 1000));
    EXPECT_TRUE(supervises_until([&] { return clock.elapsed() > 3 * Thermostat::longest_silence; }, {0, 1}));
    EXPECT_EQ(recorder.missing_sensors, 2);
}

TEST_F(RecoveryTest, ThePauseOfTheUserOutlastsJobs) {
    add_device();
    start(job_of(work_of(1), 8));
    ASSERT_TRUE(goes_on(0));
    engine->set_paused(true);
    ASSERT_TRUE(comes_to(0, DeviceState::paused));
    const JobPtr latest = job_of(work_of(2), 8);
    engine->set_job(latest);
    EXPECT_TRUE(supervises_until([&] { return clock.elapsed() > Seconds(10); }));
    EXPECT_TRUE(engine->is_paused());
    EXPECT_EQ(riggings[0].searches, 1);
    engine->set_paused(false);
    EXPECT_TRUE(eventually([&] { return recorder.share_count > 0 && recorder.shares().back().job == latest; }));
    EXPECT_EQ(device(0).longest_pause.count(), 0);
}

}  // namespace
}  // namespace adit::engine
