#include "rig/mock_rig.hpp"

namespace adit::test {
namespace {

class PowerAndClocks : public testing::Test {
protected:
    PowerAndClocks() {
        std::filesystem::create_symlink(ADIT_MOCKS "/nvml.so", rig.path_of("system/libnvidia-ml.so.1"));
    }

    MockRig::Ending try_with(const std::string& options) const {
        return rig.run("-a ethash -o 127.0.0.1:1 -u test --seconds 0.01 " + options);
    }

    static int end(MockMiner& miner) {
        miner.program().signal(SIGTERM);
        return miner.program().wait();
    }

    MockRig rig{{rtx3070, rtx3070}};
};

TEST_F(PowerAndClocks, EachIsSetAndPutBackAndADatasetIsBuiltWithoutTheMemoryOffset) {
    MockMiner miner(rig,
                    "--pl 75%,* --lock-cclock 1400,0 --mclk 5010,* --cclock -100,_ --mclock 1000,0 --fan 70,0 "
                    "--status-interval 0.2");
    ASSERT_TRUE(miner.mines_on({0, 1}));
    EXPECT_TRUE(miner.says("70 C  55%  120 W"));
    EXPECT_EQ(end(miner), 0);
    EXPECT_THAT(miner.log(),
                HasSubstr("GPU 0: fan speed 70%, power limit 180 W, core clock 1400 MHz (it reads 1395 MHz)"));
    EXPECT_THAT(rig.events("set"),
                ElementsAre("a0 fan0 70", "a0 fan1 70", "a0 watts 180", "a0 core-clock 1400", "a0 memory-clock 5010",
                            "a0 core-offset -100", "a0 memory-offset 1000", "a0 memory-offset 0",
                            "a0 memory-offset 1000", "a0 memory-offset 0", "a0 core-offset 30", "a0 memory-clock 0",
                            "a0 core-clock 0", "a0 watts 220", "a0 fan0 0", "a0 fan1 40"));
    const std::string journal = rig.read("journal");
    const size_t suspended = journal.find("a0 memory-offset 0");
    EXPECT_LT(suspended, journal.find("dataset 0000:a0"));
    EXPECT_LT(journal.rfind("dataset 0000:a0"), journal.find("a0 memory-offset 1000", suspended));
}

TEST_F(PowerAndClocks, NothingIsSetUnaskedOrInADryRunOrIfOneValueIsOutOfRange) {
    try_with("");
    EXPECT_EQ(try_with("--pl 200 --dry-run").status, 0);
    for (const auto& [options, cause] : {std::pair{"--pl 200,251", "GPU 1 (NVIDIA GeForce RTX 3070): its power limit"},
                                         {"--pl 99", "allows 100 to 250 W, not 99 W"},
                                         {"--core-clock 2101", "to 2100 MHz"},
                                         {"--core-offset -1001", "-1000 to 1000 MHz"},
                                         {"--memory-offset 6001", "to 6000 MHz"},
                                         {"--fan 29", "30 to 100%"},
                                         {"--pl 200 --cpu", "no card is in use"}}) {
        const MockRig::Ending ending = try_with(options);
        EXPECT_EQ(ending.status, 2) << options;
        EXPECT_THAT(ending.text, HasSubstr(cause));
    }
    EXPECT_THAT(rig.events("set"), IsEmpty());
}

TEST_F(PowerAndClocks, OneThatDoesNotTakeEndsTheRunWithTheOthersPutBack) {
    rig.write("nvml", "deaf");
    MockRig::Ending ending = try_with("--pl 200");
    EXPECT_EQ(ending.status, 1);
    EXPECT_THAT(ending.text, HasSubstr("could not be set to 200 W: it reads back as 220 W"));

    rig.write("nvml", "denied");
    ending = try_with("--pl 200,auto --core-offset auto,100");
    EXPECT_EQ(ending.status, 1);
    EXPECT_THAT(ending.text, AllOf(HasSubstr("GPU 1: its core offset could not be set to 100 MHz: that needs root"),
                                   Not(HasSubstr("not be restored"))));
    EXPECT_THAT(rig.events("set"), ElementsAre("a0 watts 200", "a0 watts 220"));
}

TEST_F(PowerAndClocks, TheyArePutBackBeforeARestartAndSetAgainAfterIt) {
    MockMiner miner(rig, "--pl 200,auto --driver-timeout 2");
    ASSERT_TRUE(miner.mines_on({0, 1}));
    rig.set_fault(1, "gone");
    ASSERT_TRUE(miner.says("restarting it in"));
    rig.set_fault(1, "");
    ASSERT_TRUE(miner.says("power limit 200 W", 2));
    EXPECT_EQ(end(miner), 0);
    EXPECT_THAT(rig.events("set"), ElementsAre("a0 watts 200", "a0 watts 220", "a0 watts 200", "a0 watts 220"));
}

TEST_F(PowerAndClocks, ACardThatHangsAtTheEndDoesNotKeepAnotherFromBeingPutBack) {
    MockMiner miner(rig, "--pl 200");
    ASSERT_TRUE(miner.mines_on({0, 1}));
    rig.write("nvml", "hung");
    rig.set_fault(0, "hung");
    ASSERT_TRUE(miner.mines_on({1}));
    EXPECT_EQ(end(miner), 0);
    EXPECT_THAT(rig.events("set"), ElementsAre("a0 watts 200", "a1 watts 200", "a1 watts 220"));
}

}  // namespace
}  // namespace adit::test
