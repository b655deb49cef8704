#include <fstream>

#include <gtest/gtest.h>
#include <unistd.h>

#include "sensors/card_sensor.hpp"
#include "sensors/sampler.hpp"
#include "support/eventually.hpp"

namespace adit::sensors {
namespace {

class CardSensorTest : public testing::Test {
protected:
    ~CardSensorTest() override { remove_all(sources.pci_devices); }

    void write(const std::string& file, std::string_view text) const {
        const std::filesystem::path folder = sources.pci_devices / "0000:03:00.0/hwmon/hwmon4";
        create_directories(folder);
        std::ofstream(folder / file) << text << '\n';
    }

    Reading read(const std::string& address) const { return card_sensor(address, sources)(); }

    Sources sources{testing::TempDir() + "adit-sysfs-" + std::to_string(getpid()), MOCK_NVML};
};

TEST_F(CardSensorTest, NvmlIsMatchedByAddress) {
    EXPECT_EQ(read("0000:01:00.0"), (Reading{58, 45, 120.25}));
    EXPECT_EQ(read("0000:0a:00.0"), (Reading{71, std::nullopt, 312.5}));
    EXPECT_EQ(read("0000:02:00.0"), Reading());
    EXPECT_FALSE(card_sensor("", sources));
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
