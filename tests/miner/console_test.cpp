#include "config/lines.hpp"
#include "engine/thermostat.hpp"
#include "miner/keys.hpp"
#include "miner/table.hpp"

namespace adit::miner {
namespace {

using testing::ElementsAre;

std::optional<engine::HeatLimits> heat_with(const std::string& flags, size_t card = 0) {
    return config::tuning_of(config::mining_with(flags)).at(card).heat_limits();
}

TEST(HeatLimits, AreSafeByDefaultAndMustLeaveAGap) {
    EXPECT_EQ(heat_with("-v")->pause_at_celsius, 90);
    EXPECT_EQ(heat_with("--tstop 70")->resume_at_celsius, 55);
    EXPECT_FALSE(heat_with("--tstop 0"));
    EXPECT_THROW(config::mining_with("--tstop 70 --tstart 70"), InputError);
    EXPECT_THROW(config::mining_with("--tstop 80,60 --tstart 65"), InputError);
}

TEST(HeatLimits, EachCardHasItsOwn) {
    EXPECT_EQ(heat_with("--tstop 80,auto,65", 0)->pause_at_celsius, 80);
    EXPECT_EQ(heat_with("--tstop 80,auto,65", 1)->pause_at_celsius, 90);
    EXPECT_EQ(heat_with("--tstop 80 70", 2)->resume_at_celsius, 55);
}

TEST(HeatLimits, MemoryAndHotSpotHaveTheirOwn) {
    EXPECT_EQ(heat_with("--tstop 70")->memory_pause_celsius, 105);
    EXPECT_EQ(heat_with("--tstop-memory 96")->memory_pause_celsius, 96);
    EXPECT_EQ(heat_with("--tstop-memory 0")->memory_pause_celsius, std::nullopt);
    EXPECT_EQ(heat_with("--tstop-memory 0")->pause_at_celsius, 90);
    EXPECT_FALSE(heat_with("--tstop 0 --tstop-memory 0"));

    engine::Thermostat memory_only(*heat_with("--tstop 0 --tstop-memory 96"), {});
    EXPECT_FALSE(memory_only.look({.temperature_celsius = 140, .memory_celsius = 95}, {}));
    EXPECT_TRUE(memory_only.look({.temperature_celsius = 60, .memory_celsius = 96}, {}));
}

TEST(Table, HasARowForEachCardAndTheColumnsThatHaveFigures) {
    const auto card = [](const char* name) { return ProcessorInfo{name, Backend::cuda, true}; };
    const std::vector<engine::DeviceStatus> devices{
        {.number = 0,
         .info = card("NVIDIA GeForce RTX 3070"),
         .temperature_celsius = 61,
         .fan_percent = 55,
         .watts = 200},
        {.number = 2, .info = card("Arc\x1b"), .memory_celsius = 80, .fan_rpm = 1500},
        {.number = 3, .info = card("AMD Radeon RX 6600"), .state = engine::DeviceState::paused}};
    const std::vector<std::optional<double>> rates{50e6, 10e6, std::nullopt};
    const ShareCounts shares{.accepted = 12, .refused = 1, .stale = 2, .credited_rate = 48e6};
    const PoolStatus pool{.shares = shares, .shares_by_device = {{0, shares}}};
    EXPECT_THAT(
        device_table(devices, rates, pool, 2),
        ElementsAre("Device  Name         Rate  Credited  Acc/ref/stale  Core  Memory       Fan  Power  Per joule",
                    "GPU 0   RTX 3070  50 MH/s   48 MH/s         12/1/2  61 C               55%  200 W   250 kH/J",
                    "GPU 2   Arc\\x1b   10 MH/s     0 H/s          0/0/0          80 C  1500 rpm",
                    "GPU 3   RX 6600    paused     0 H/s          0/0/0",
                    "Total             60 MH/s   48 MH/s         12/1/2                          200 W   250 kH/J"));
    EXPECT_THAT(device_table(devices, rates, pool, 1).front(), testing::EndsWith("Fan"));
    EXPECT_THAT(device_table(devices, rates, pool, 0).front(), testing::EndsWith("stale"));
}

TEST(Keys, ANumberCountsAsSoonAsItCanBeNoOther) {
    std::string done;
    KeyMap keys({0, 1, 2, 10, 11}, {.show_table = [&] { done += "table "; },
                                    .set_paused = [&](bool is_paused) { done += is_paused ? "pause " : "resume "; },
                                    .toggle_device = [&](size_t number) { done += std::to_string(number) + " "; }});
    const auto type = [&](std::string_view text, double seconds) {
        done.clear();
        keys.type(text, engine::Time(Seconds(seconds)));
        return done;
    };
    EXPECT_EQ(type("sPr2x7", 10), "table pause resume 2 ");
    EXPECT_EQ(type("1", 20), "");
    EXPECT_EQ(type("0", 20.5), "10 ");
    EXPECT_EQ(type("1\n1", 30), "1 ");
    EXPECT_EQ(type("", 30.5), "");
    EXPECT_EQ(type("", 31), "1 ");
    EXPECT_EQ(type("12", 40), "");
}

}  // namespace
}  // namespace adit::miner
