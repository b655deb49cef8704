// Cards and drivers that hang, vanish and return.
#include "rig/mock_rig.hpp"
#include "support/eventually.hpp"

namespace adit::test {
namespace {

/// A fifteenth of the usual times.
const std::string hasty = "--driver-timeout 4 ";

const std::string restart_line = "Restarting adit";
const std::string advice = "Check the card's clocks, power and riser, or reboot";

/// The option for a program that adds its count of arguments and the fault to the file `reboots`. A shell would
/// stumble over its name.
std::string with_reboot_program(const MockRig& rig, int status = 0) {
    const std::string name = "re;boot$(x)";
    rig.write(name, fmt::format("#!/bin/sh\necho \"$# $ADIT_FAULT\" >>\"$ADIT_MOCK_RIG/reboots\"\nexit {}\n", status));
    permissions(rig.path_of(name), std::filesystem::perms::owner_all);
    return "--reboot-program " + rig.path_of(name).string() + " ";
}

size_t reboots(const MockRig& rig) {
    return occurrences(rig.read("reboots"), "\n");
}

size_t openings(const MockRig& rig, const std::string& driver, size_t card) {
    return std::ranges::count(rig.events("open"), driver + " " + MockRig::address_of(card));
}

TEST(MockRecovery, ACardVanishesAndReturnsWithItsNumberAndOptions) {
    const MockRig rig({rtx3070, rx6600, rtx3070, arc750});
    // The last card's limit is too small, which shows whose it is.
    MockMiner miner(rig, hasty + with_reboot_program(rig) + "-d 0,1,2,3 --gpu-memory auto,2G,3G,100M");
    const std::string last_is_limited = "GPU 3 idles until work fits it";
    ASSERT_TRUE(miner.mines_on({0, 1, 2}));

    rig.set_fault(1, "gone");
    ASSERT_TRUE(miner.says("Running "));
    EXPECT_TRUE(miner.mines_on({0, 2}));
    EXPECT_THAT(rig.read("reboots"), testing::MatchesRegex("0 GPU 1: OpenCL failed[^\n]*in a new process either\n"));
    EXPECT_EQ(openings(rig, "cuda", 0), 1) << "the others were interrupted";

    rig.set_fault(1, "");
    ASSERT_TRUE(miner.says(restart_line));
    EXPECT_TRUE(miner.mines_on({0, 1, 2}));
    EXPECT_TRUE(miner.says(last_is_limited, 2));
    EXPECT_EQ(occurrences(miner.log(), restart_line), 1);
    EXPECT_EQ(occurrences(miner.log(), "idles until"), 2);
}

TEST(MockRecovery, ADeadCardThatStillOpensIsNotTakenForOneThatLacksMemory) {
    const MockRig rig({rtx3070, rx6600});
    rig.set_fault(1, "dead");
    MockMiner miner(rig, hasty);
    EXPECT_TRUE(miner.says("GPU 1 has failed: OpenCL failed"));
    EXPECT_EQ(occurrences(miner.log(), "idles until"), 0);
}

TEST(MockRecovery, AServiceRestartsWithoutALostCardAndTakesItBack) {
    const MockRig rig({rtx3070, rtx3070, rx6600, rtx3070});
    EXPECT_EQ(rig.listing().size(), 4);
    rig.set_fault(0, "gone");
    MockMiner miner(rig, hasty + "-d 0,1,2,3 --gpu-memory auto,100M,auto");
    ASSERT_TRUE(miner.mines_on({2, 3}));
    EXPECT_TRUE(miner.says("GPU 0 has failed: it is missing"));
    EXPECT_TRUE(miner.says("GPU 1 idles until work fits it"));

    rig.set_fault(0, "");
    EXPECT_TRUE(miner.mines_on({0}));
    EXPECT_TRUE(miner.mines_on({2, 3}));
    EXPECT_TRUE(miner.says("GPU 1 idles until work fits it", 2));
}

TEST(MockRecovery, SlowAHungCardLeavesTheOthersAloneUntilItWorksAgain) {
    const MockRig rig({rtx3070, rtx3070, rx6600});
    MockMiner miner(rig, hasty);
    ASSERT_TRUE(miner.mines_on({0, 1, 2}));
    rig.set_fault(0, "hung");
    ASSERT_TRUE(miner.says("GPU 0 has failed: it hangs"));
    ASSERT_TRUE(eventually([&] { return openings(rig, "cuda", 0) == 2; })) << "it is not tried";
    EXPECT_TRUE(miner.mines_on({1, 2}));
    EXPECT_THAT(miner.log(), Not(HasSubstr(restart_line)));

    rig.set_fault(0, "");
    ASSERT_TRUE(miner.says(restart_line));
    EXPECT_TRUE(miner.mines_on({0, 1, 2}));
}

TEST(MockRecovery, SlowAThreadStuckInTheKernelLeadsToTheRebootProgramAndNoRestart) {
    const MockRig rig({rx6600, rtx3070});
    MockMiner miner(rig, hasty + with_reboot_program(rig));
    ASSERT_TRUE(miner.mines_on({0, 1}));
    rig.set_fault(0, "stuck");
    ASSERT_TRUE(miner.says("Running "));
    EXPECT_TRUE(miner.mines_on({1}));
    EXPECT_TRUE(eventually([&] { return reboots(rig) == 1; }));
    EXPECT_THAT(rig.read("reboots"), HasSubstr("a driver is stuck in the kernel"));
    EXPECT_THAT(miner.log(), Not(HasSubstr(restart_line)));
}

TEST(MockRecovery, TheLastCardIfStuckInTheKernelEndsTheRunAfterTheRebootProgram) {
    const MockRig rig({rx6600});
    MockMiner miner(rig, hasty + with_reboot_program(rig));
    ASSERT_TRUE(miner.mines_on({0}));
    rig.set_fault(0, "stuck");
    ASSERT_TRUE(miner.says("adit: GPU 0: it hangs"));
    EXPECT_EQ(miner.program().wait(), 1);
    EXPECT_EQ(reboots(rig), 1);
    EXPECT_THAT(miner.log(), Not(HasSubstr(restart_line)));
}

TEST(MockRecovery, NoRestartTradesWorkingCardsForOneThatReturns) {
    const MockRig rig({rx6600, rtx3070.through("cuda")});
    EXPECT_EQ(rig.listing().size(), 2);
    rig.set_fault(0, "gone");
    MockMiner miner(rig, hasty);
    ASSERT_TRUE(miner.mines_on({1}));
    rig.set_fault("cuda", "gone");
    rig.set_fault(0, "");
    ASSERT_TRUE(miner.says(advice));
    EXPECT_TRUE(miner.mines_on({1}));
    EXPECT_THAT(miner.log(), Not(HasSubstr(restart_line)));
}

TEST(MockRecovery, ARigWhoseDriverIsGoneEndsWithStatusOneAndNeverTakesItsCpu) {
    const MockRig rig({rtx3070, uhd610});
    const std::string reboot = with_reboot_program(rig);
    MockMiner miner(rig, hasty + reboot + "-d 0");
    ASSERT_TRUE(miner.mines_on({0}));
    std::filesystem::remove(rig.path_of("system/libcuda.so.1"));
    rig.set_fault(0, "gone");
    ASSERT_TRUE(miner.says("adit: no card can mine. GPU 0 (NVIDIA GeForce RTX 3070): it is missing"));
    EXPECT_EQ(miner.program().wait(), 1);
    EXPECT_EQ(occurrences(miner.log(), restart_line), 1);
    EXPECT_EQ(reboots(rig), 1);

    // As a service would start it, before and after the reboot.
    for (const std::string options : {"", "-d 0", "-d a0:00.0", "--cuda", "--no-cache"}) {
        const auto [status, text] =
            rig.run(fmt::format("-a ethash -o 127.0.0.1:1 -u test --seconds 5 {}{}", reboot, options));
        EXPECT_EQ(status, 1) << options;
        EXPECT_THAT(text, AllOf(HasSubstr("no card can mine"), Not(HasSubstr("CPU")))) << options;
    }
    EXPECT_EQ(reboots(rig), 1) << "a dead card keeps the rig rebooting";
}

TEST(MockRecovery, ARebootProgramThatFailsIsTriedAgainAtTheNextStart) {
    const MockRig rig({rtx3070.through("cuda")});
    rig.set_fault("cuda", "gone");
    const std::string line = "-a ethash -o 127.0.0.1:1 -u test --seconds 5 " + with_reboot_program(rig, 3);
    EXPECT_THAT(rig.run(line).text, HasSubstr("has failed: it ended with status 3"));
    EXPECT_EQ(rig.run(line).status, 1);
    EXPECT_EQ(rig.run(line + "--dry-run").status, 1);
    EXPECT_EQ(reboots(rig), 2);
}

TEST(MockRecovery, SlowACardThatHasMinedWellEarnsAnotherReboot) {
    const MockRig rig({rtx3070});
    const std::string options = "--driver-timeout 2 --status-interval 0.5 " + with_reboot_program(rig);
    EXPECT_EQ(rig.listing().size(), 1);
    const auto reboots_without_the_card = [&] {
        rig.set_fault(0, "gone");
        EXPECT_EQ(rig.run("-a ethash -o 127.0.0.1:1 -u test --seconds 5 " + options).status, 1);
        rig.set_fault(0, "");
        return reboots(rig);
    };
    EXPECT_EQ(reboots_without_the_card(), 1);
    const MockMiner miner(rig, options);
    ASSERT_TRUE(miner.mines_on({0}));
    EXPECT_EQ(reboots_without_the_card(), 1);
    ASSERT_TRUE(miner.says("GPU 0 has mined well since the reboot"));
    EXPECT_EQ(reboots_without_the_card(), 2);
}

TEST(MockRecovery, SlowRestartsInARowAreBounded) {
    const MockRig rig({rtx3070});
    MockMiner miner(rig, hasty + with_reboot_program(rig));
    for (size_t restarts = 0; restarts <= 3; ++restarts) {
        ASSERT_TRUE(miner.says(restart_line, restarts));
        ASSERT_TRUE(miner.mines_on({0}));
        // The process keeps the fault, and the next one does not meet it.
        rig.set_fault(0, "gone");
        ASSERT_TRUE(miner.says("restarting it in", 5 * restarts + 1));
        rig.set_fault(0, "");
    }
    ASSERT_TRUE(miner.says("3 restarts of adit did not help"));
    EXPECT_EQ(miner.program().wait(), 1);
    EXPECT_EQ(reboots(rig), 1);
}

class MockHungDriver : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Drivers, MockHungDriver, testing::Values("cuda", "opencl", "amd"),
                         [](const auto& test) { return test.param; });

TEST_P(MockHungDriver, HoldsUpNoOtherAndKeepsTheNumbers) {
    const MockRig rig({rx6600, rtx3070.through("cuda"), arc750});
    EXPECT_EQ(rig.listing().size(), 3);
    rig.set_fault(GetParam(), "hung");
    MockMiner miner(rig, hasty);
    const std::map<std::string, std::vector<size_t>> left{{"cuda", {0, 2}}, {"opencl", {1}}, {"amd", {1, 2}}};
    EXPECT_TRUE(miner.mines_on(left.at(GetParam())));
    EXPECT_TRUE(miner.says("has not answered in 4 s"));
    miner.program().signal(SIGTERM);
    EXPECT_EQ(miner.program().wait(), 0);
}

TEST(MockRecovery, ADriverThatHangsAtTheFirstStartEndsWithStatusOne) {
    const MockRig rig({rx6600});
    rig.set_fault("opencl", "stuck");
    const auto [status, text] = rig.run("-a ethash -o 127.0.0.1:1 -u test --seconds 5 --driver-timeout 1");
    EXPECT_EQ(status, 1);
    EXPECT_THAT(text, AllOf(HasSubstr("OpenCL has not answered in 1 s"), Not(HasSubstr("CPU"))));
}

}  // namespace
}  // namespace adit::test
