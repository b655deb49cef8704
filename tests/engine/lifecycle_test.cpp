#include "engine/lifecycle.hpp"

#include <gmock/gmock.h>

#include "support/property.hpp"
#include "support/works.hpp"

namespace adit::engine {
namespace {

using State = Lifecycle::State;

Time moment(double seconds) {
    return Time(Seconds(seconds));
}

class LifecycleTest : public testing::Test {
protected:
    void start_searching(Time time) {
        ASSERT_TRUE(life.prepare(small) && life.found_room());
        life.passed_test(time);
        ASSERT_TRUE(life.search());
    }

    const Work small = test::small_work("ethash", 1, 0);
    const Work large = test::small_work("ethash", 1, 30'000);
    const Policy policy;
    Lifecycle life{policy};
};

TEST_F(LifecycleTest, BacksOffLongerEachTimeAndThenFails) {
    for (const double back_off : {1, 2, 4, 8, 16}) {
        start_searching(moment(100));
        ASSERT_TRUE(life.erred("fell off the bus"));
        EXPECT_FALSE(life.next_start(small));
        EXPECT_EQ(life.recover(moment(100)), Seconds(back_off));
        EXPECT_EQ(life.shown_state(), DeviceState::recovering);
        EXPECT_EQ(life.problem(), "fell off the bus");
        life.rest();
        EXPECT_EQ(life.next_start(large), moment(100 + back_off));
    }
    life.erred("again");
    EXPECT_FALSE(life.recover(moment(100)));
    EXPECT_EQ(life.state(), State::failed);
    EXPECT_TRUE(life.blames_driver());
}

TEST_F(LifecycleTest, TheGravestTroubleWins) {
    start_searching(moment(0));
    for (u64 i = 1; i < Health::usual_wrong_hash_limit; ++i) EXPECT_FALSE(life.hashed_wrongly(moment(1)));
    EXPECT_TRUE(life.hashed_wrongly(moment(1)));
    EXPECT_TRUE(life.erred("first"));
    EXPECT_FALSE(life.erred("second"));
    EXPECT_TRUE(life.hangs("silent"));
    EXPECT_FALSE(life.erred("cancelled") || life.lacked_memory(small, "no room", moment(1)) || life.rest());
    EXPECT_EQ(life.problem(), "silent");
    EXPECT_TRUE(life.is_hung());
    EXPECT_EQ(life.recover(moment(2)), policy.first_back_off);
    EXPECT_FALSE(life.is_hung());
}

TEST_F(LifecycleTest, StaysTooSmallWhileItTriesAgain) {
    ASSERT_TRUE(life.prepare(large));
    EXPECT_TRUE(life.lacked_memory(large, "no room", moment(10)));
    EXPECT_EQ(life.next_start(large), moment(10) + policy.memory_retry_interval);
    EXPECT_LE(life.next_start(small), moment(10));
    EXPECT_TRUE(life.may_mine(small) && !life.may_mine(large));

    ASSERT_TRUE(life.prepare(large));
    EXPECT_EQ(life.state(), State::too_small);
    EXPECT_FALSE(life.lacked_memory(large, "still none", moment(40)));
    EXPECT_TRUE(life.prepare(large) && life.found_room() && life.may_mine(large));
    EXPECT_EQ(life.problem(), "");
}

TEST_F(LifecycleTest, MinesOnlyOnceEveryHoldIsLifted) {
    life.hold(Lifecycle::Hold::user, true);
    life.hold(Lifecycle::Hold::heat, true);
    EXPECT_EQ(life.shown_state(), DeviceState::too_hot);
    life.hold(Lifecycle::Hold::heat, false);
    EXPECT_EQ(life.shown_state(), DeviceState::paused);
    EXPECT_FALSE(life.next_start(small));
    life.hold(Lifecycle::Hold::user, false);
    EXPECT_TRUE(life.next_start(small));
}

TEST_F(LifecycleTest, WrongOptionsAreNotTheDriversFault) {
    EXPECT_TRUE(life.refused_options("bfactor"));
    EXPECT_TRUE(life.has_failed() && !life.blames_driver());
}

void try_an_order_of_events(Lifecycle life, const Work& small, const Work& large) {
    const std::vector<std::function<void()>> events{
        [&] { life.rest(); },
        [&] { life.prepare(small); },
        [&] { life.prepare(large); },
        [&] { life.found_room(); },
        [&] { life.passed_test(moment(0)); },
        [&] { life.search(); },
        [&] { life.lacked_memory(large, "no room", moment(0)); },
        [&] { life.hashed_wrongly(moment(0)); },
        [&] { life.erred("error"); },
        [&] { life.hangs("hang"); },
        [&] { life.still_hangs("hang"); },
    };
    for (const size_t index :
         *rc::gen::container<std::vector<size_t>>(rc::gen::inRange<size_t>(0, 2 * events.size()))) {
        const State before = life.state();
        const bool had_failed = life.has_failed();
        const bool was_in_trouble = life.needs_recovery();
        if (index >= events.size()) {
            if (was_in_trouble) life.recover(moment(0));
            RC_ASSERT(!life.needs_recovery());
            continue;
        }
        events[index]();
        if (had_failed) RC_ASSERT(life.state() == before);
        if (was_in_trouble) RC_ASSERT(life.needs_recovery() || life.has_failed());
        const bool is_sound = life.state() <= State::searching;
        RC_ASSERT(life.problem().empty() == is_sound);
        RC_ASSERT(life.next_start(small).has_value() == (!life.needs_recovery() && !life.has_failed()));
    }
}

TEST_F(LifecycleTest, NoOrderOfEventsLosesATroubleOrRevivesAFailedDevice) {
    EXPECT_PROPERTY([&] { try_an_order_of_events(life, small, large); });
}

}  // namespace
}  // namespace adit::engine
