#include <fstream>

#include <gmock/gmock.h>
#include <unistd.h>

#include "core/error.hpp"
#include "sensors/card_control.hpp"
#include "sensors/sampler.hpp"
#include "support/eventually.hpp"
#include "support/fake_clock.hpp"

namespace adit::sensors {
namespace {

class CardSensorTest : public testing::Test {
protected:
    ~CardSensorTest() override { remove_all(sources.pci_devices); }

    void write(const std::string& file, std::string_view text) const {
        const std::filesystem::path folder = sources.pci_devices / "0000:03:00.0/hwmon" / hwmon;
        create_directories(folder);
        std::ofstream(folder / file) << text << '\n';
    }

    void write_temperature(int channel, std::string_view label, int celsius) const {
        write("temp" + std::to_string(channel) + "_label", label);
        write("temp" + std::to_string(channel) + "_input", std::to_string(1000 * celsius));
    }

    /// Lets 15 J pass in a tenth of a second.
    void expect_watts_from(const std::string& counter) const {
        test::FakeClock clock;
        const Sensor sensor = card_sensor("0000:03:00.0", sources);
        write(counter, "900000000000000");
        EXPECT_FALSE(sensor().watts);
        write(counter, "900000015000000");
        clock.advance(std::chrono::milliseconds(100));
        EXPECT_NEAR(sensor().watts.value_or(0), 150, 0.001);
        clock.advance(std::chrono::milliseconds(100));
        write(counter, "5");
        EXPECT_FALSE(sensor().watts) << "the counter began again";
    }

    Reading read(const std::string& address) const { return card_sensor(address, sources)(); }

    Sources sources{testing::TempDir() + "adit-sysfs-" + std::to_string(getpid()), MOCK_NVML};
    std::string hwmon = "hwmon4";
};

class RadeonControl : public CardSensorTest {
protected:
    RadeonControl() {
        write("name", "amdgpu");
        write("power1_cap", "150000000");
        write("power1_cap_min", "90000000");
        write("power1_cap_max", "200000000");
        write("power1_cap_default", "180000000");
    }

    CardControl control_for(const Wishes& wishes) const { return {"0000:03:00.0", wishes, sources}; }
    std::filesystem::path cap_file() const { return sources.pci_devices / "0000:03:00.0/hwmon" / hwmon / "power1_cap"; }
};

TEST_F(RadeonControl, ThePowerLimitIsSetAndPutBack) {
    CardControl control = control_for({{Setting::power_limit, {70, true}}});
    EXPECT_EQ(os::number_in(cap_file()), 150'000'000U);
    EXPECT_EQ(control.apply(), "power limit 126 W");
    EXPECT_EQ(os::number_in(cap_file()), 126'000'000U);
    EXPECT_THAT(control.restore(), testing::IsEmpty());
    EXPECT_EQ(os::number_in(cap_file()), 150'000'000U);
    EXPECT_THROW(control.apply(), Cancelled);
}

TEST_F(RadeonControl, WhatCannotBeSetIsAnError) {
    using testing::HasSubstr;
    using testing::ThrowsMessage;
    for (const double watts : {89, 201})
        EXPECT_THAT([&] { control_for({{Setting::power_limit, {watts}}}); },
                    ThrowsMessage<InputError>(HasSubstr("allows 90 to 200 W")));
    EXPECT_THAT([&] { control_for({{Setting::fan, {50}}}); }, ThrowsMessage<InputError>(HasSubstr("only the power")));

    CardControl control = control_for({{Setting::power_limit, {100}}});
    remove(cap_file());
    create_directory(cap_file());
    EXPECT_THAT([&] { control.apply(); }, ThrowsMessage<Error>(HasSubstr("could not be set to 100 W")));
    EXPECT_THAT(control.restore(), testing::ElementsAre(HasSubstr("power limit could not be restored")));

    write("name", "xe");
    EXPECT_THAT([&] { control_for({{Setting::power_limit, {100}}}); }, ThrowsMessage<InputError>(HasSubstr("neither")));
}

TEST_F(CardSensorTest, NvmlIsMatchedByAddress) {
    EXPECT_EQ(read("0000:01:00.0"), (Reading{58, 45, 120.25}));
    EXPECT_EQ(read("0000:0a:00.0"), (Reading{71, std::nullopt, 312.5, 86}));
    EXPECT_EQ(read("0000:02:00.0"), Reading());
    EXPECT_FALSE(card_sensor("", sources));
}

TEST_F(CardSensorTest, NvmlWithoutAMemoryTemperatureStillGivesTheRest) {
    EXPECT_EQ(read("0000:0b:00.0"), (Reading{60, 50, 100}));
    sources.nvml_library = OLD_MOCK_NVML;
    EXPECT_EQ(read("0000:0a:00.0"), (Reading{71, std::nullopt, 312.5}));
}

TEST_F(CardSensorTest, AMissingOrForeignLibraryGivesNoReadings) {
    for (const char* name : {"libadit-no-such-library.so", "libm.so.6"}) {
        sources.nvml_library = name;
        EXPECT_EQ(read("0000:01:00.0"), Reading());
    }
}

TEST_F(CardSensorTest, HwmonIsReadInItsUnits) {
    write("temp1_input", "64500");
    write("pwm1", "102");
    write("power1_input", "99000000");
    const Sensor sensor = card_sensor("0000:03:00.0", sources);
    EXPECT_EQ(sensor().temperature_celsius, 64.5);
    EXPECT_DOUBLE_EQ(*sensor().fan_percent, 40);
    EXPECT_EQ(sensor().watts, 99);
    write("temp1_input", "-2000");
    write("pwm1", "");
    write("power1_average", "143000000");
    EXPECT_EQ(sensor(), (Reading{-2, std::nullopt, 143}));
}

TEST_F(CardSensorTest, RadeonTemperaturesAreKnownByTheirLabels) {
    write("name", "amdgpu");
    write_temperature(1, "edge", 61);
    write_temperature(2, "junction", 79);
    write_temperature(3, "mem", 94);
    EXPECT_EQ(read("0000:03:00.0"), (Reading{.temperature_celsius = 61, .memory_celsius = 94, .hot_spot_celsius = 79}));
    write_temperature(3, "mem", 0);
    EXPECT_EQ(read("0000:03:00.0"), (Reading{.temperature_celsius = 61, .hot_spot_celsius = 79}));
}

TEST_F(CardSensorTest, ArcOnXeGivesItsPackageItsHottestMemoryAndItsFastestFan) {
    write("name", "xe");
    write("temp2_input", "66000");
    write("temp3_input", "72000");
    write("fan1_input", "1500");
    write("fan2_input", "0");
    EXPECT_EQ(read("0000:03:00.0"), (Reading{.temperature_celsius = 66, .memory_celsius = 72, .fan_rpm = 1500}));

    write_temperature(2, "pkg", 66);
    write_temperature(3, "vram", 72);
    write_temperature(4, "mctrl", 99);
    write_temperature(5, "pcie", 98);
    write_temperature(6, "vram_ch_0", 80);
    write_temperature(21, "vram_ch_15", 74);
    write("fan3_input", "1800");
    write("fan1_max", "3000");
    EXPECT_EQ(read("0000:03:00.0"),
              (Reading{.temperature_celsius = 66, .fan_percent = 60, .memory_celsius = 80, .fan_rpm = 1800}));
}

TEST_F(CardSensorTest, ArcOnXeCountsTheCardsEnergyOrElseThePackages) {
    write("name", "xe");
    write("temp2_input", "66000");
    expect_watts_from("energy2_input");
    expect_watts_from("energy1_input");
}

TEST_F(CardSensorTest, ArcOnI915IsNotMistakenForOneOfItsTiles) {
    for (const char* const tile : {"hwmon1", "hwmon2", "hwmon3", "hwmon5", "hwmon6", "hwmon7"}) {
        hwmon = tile;
        write("name", "i915_gt0");
        write("energy1_input", "1");
    }
    hwmon = "hwmon4";
    write("name", "i915");
    write("temp1_input", "57000");
    write("fan1_input", "900");
    EXPECT_EQ(read("0000:03:00.0"), (Reading{.temperature_celsius = 57, .fan_rpm = 900}));
    expect_watts_from("energy1_input");
}

TEST_F(CardSensorTest, ACardThatComesBackIsFoundInItsNewFolder) {
    write("temp1_input", "50000");
    const Sensor sensor = card_sensor("0000:03:00.0", sources);
    EXPECT_EQ(sensor().temperature_celsius, 50);
    remove_all(sources.pci_devices);
    EXPECT_EQ(sensor(), Reading());
    hwmon = "hwmon9";
    write("temp1_input", "95000");
    for (int silence = 1; silence < 60; ++silence) sensor();
    EXPECT_EQ(sensor().temperature_celsius, 95);
}

TEST(Sampler, ForgetsTheReadingOfADriverThatHangsAndEndsWithoutIt) {
    std::promise<void> release;
    std::optional<Sampler> sampler;
    sampler.emplace(
        [released = release.get_future().share(), calls = 0]() mutable {
            if (++calls > 3) released.wait();
            return Reading{.watts = 100 * calls};
        },
        Sampler::Seconds(0.01));
    EXPECT_TRUE(test::eventually([&] { return sampler->power_sum().readings == 3 && !sampler->latest().watts; }));
    EXPECT_EQ(sampler->power_sum().mean_since({100, 1}), 250);
    sampler.reset();
    release.set_value();
}

}  // namespace
}  // namespace adit::sensors
