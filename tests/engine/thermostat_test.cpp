#include "engine/thermostat.hpp"

#include <gmock/gmock.h>

namespace adit::engine {
namespace {

sensors::Reading heat(std::optional<double> core, std::optional<double> memory, std::optional<double> hot_spot) {
    return {.temperature_celsius = core, .memory_celsius = memory, .hot_spot_celsius = hot_spot};
}

TEST(Thermostat, EachPartHasItsLimit) {
    for (const auto& [reading, part, resume] :
         {std::tuple(heat(90, 60, 60), "", 75), std::tuple(heat(60, 105, 60), "memory", 90),
          std::tuple(heat({}, {}, 105), "hot spot", 90)}) {
        Thermostat thermostat({}, {});
        EXPECT_FALSE(thermostat.look(heat(89, 104, 104), {}));
        const HeatChange change = thermostat.look(reading, {}).value_or(HeatChange());
        EXPECT_TRUE(change.is_too_hot);
        EXPECT_EQ(change.part, part);
        EXPECT_EQ(change.resume_at_celsius, resume);
    }
}

TEST(Thermostat, ResumesOnceEveryHotPartHasBeenSeenToCool) {
    Thermostat thermostat({}, {});
    EXPECT_TRUE(thermostat.look(heat(95, 106, 95), {}));
    EXPECT_FALSE(thermostat.look(heat(70, 91, 95), {}));
    EXPECT_FALSE(thermostat.look(heat(70, {}, 95), {}));
    const std::optional<HeatChange> change = thermostat.look(heat(80, 90, 95), {});
    ASSERT_TRUE(change);
    EXPECT_FALSE(change->is_too_hot);
    EXPECT_EQ(change->part, "memory");
}

TEST(Thermostat, ALowLimitForTheCoreLeavesTheMemoryAlone) {
    EXPECT_FALSE(Thermostat({70, 60}, {}).look(heat(65, 100, 95), {}));
    EXPECT_FALSE(Thermostat({.memory_pause_celsius = std::nullopt}, {}).look(heat(65, 120, 120), {}));
}

TEST(Thermostat, MissesItsSensorOnce) {
    Thermostat thermostat({}, {});
    thermostat.look(heat(50, {}, {}), Time(Seconds(100)));
    thermostat.look({.watts = 100}, Time(Seconds(110)));
    EXPECT_FALSE(thermostat.finds_no_sensor(Time(Seconds(114))));
    EXPECT_TRUE(thermostat.finds_no_sensor(Time(Seconds(115))));
    EXPECT_FALSE(thermostat.finds_no_sensor(Time(Seconds(200))));
}

}  // namespace
}  // namespace adit::engine
