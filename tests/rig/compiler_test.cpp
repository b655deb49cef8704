// Which NVRTC a card gets.
#include <set>

#include "rig/mock_rig.hpp"

namespace adit::test {
namespace {

/// The compilers and targets of a self-test that passes, as "nvrtc-12.9 sm_61".
std::set<std::string> compilers_used(const MockRig& rig) {
    const auto [status, text] = rig.run("selftest -a ethash --no-cache --no-cpu");
    EXPECT_EQ(status, 0) << text;
    std::set<std::string> used;
    for (const std::string& event : rig.events("compile")) used.insert(event.substr(0, event.rfind(' ')));
    return used;
}

TEST(MockNvrtc, EachCardGetsTheNewestThatCompilesForIt) {
    EXPECT_THAT(compilers_used(MockRig({gtx1070, rtx3070}, {"12.9", "13.0"})),
                ElementsAre("nvrtc-12.9 sm_61", "nvrtc-13.0 sm_86"));
}

TEST(MockNvrtc, OneBesideTheProgramIsFoundWithItsBuiltins) {
    for (const char* folder : {"bin", "bin/lib"}) {
        const MockRig rig({rtx3070}, {"12.2"});
        rig.install_nvrtc("12.9", folder);
        EXPECT_THAT(compilers_used(rig), ElementsAre("nvrtc-12.9 sm_86")) << folder;
    }
}

TEST(MockNvrtc, OneBesideTheProgramDoesNotHideANewerOne) {
    const MockRig rig({rtx5070}, {"12.9"});
    rig.install_nvrtc("12.2", "bin");
    EXPECT_THAT(compilers_used(rig), ElementsAre("nvrtc-12.9 sm_120"));
}

TEST(MockNvrtc, NoneIsTakenWhoseOutputTheDriverCannotLoad) {
    // NVRTC knows no 8.8, so that card needs PTX, which must not be newer than the driver.
    Model unknown = rtx3070;
    unknown.sm = 88;
    unknown.units = 20;
    const MockRig rig({rtx3070, unknown}, {"12.9", "13.0"});
    rig.install_nvrtc("12.2", "bin");
    rig.write("cuda-version", "12040");
    EXPECT_THAT(compilers_used(rig), ElementsAre("nvrtc-12.2 compute_86", "nvrtc-12.9 sm_86"));
}

TEST(MockNvrtc, ABrokenOneGivesWayToTheNext) {
    const MockRig rig({rtx3070}, {"12.9"});
    rig.install_nvrtc("13.0", "system", false);
    EXPECT_THAT(compilers_used(rig), ElementsAre("nvrtc-12.9 sm_86"));
    EXPECT_THAT(rig.run("devices").text, AllOf(HasSubstr("libnvrtc.so.13 does not work"),
                                               HasSubstr("failed to open libnvrtc-builtins.so.13.0")));
}

TEST(MockNvrtc, TheOnlyOneIfBrokenGivesWayToOpenCl) {
    const MockRig rig({rtx3070}, {});
    rig.install_nvrtc("13.0", "system", false);
    const MockMiner miner(rig, "--cuda");
    EXPECT_TRUE(miner.mines_on({0}));
    EXPECT_THAT(miner.log(), AllOf(HasSubstr("GPU 0 runs through OpenCL"), HasSubstr("libnvrtc-builtins.so.13.0"),
                                   Not(HasSubstr("restarting"))));
}

TEST(MockNvrtc, ACardThatNoneServesKeepsItsNumberAndIsNamed) {
    const MockRig rig({gtx1070.through("cuda"), gtx1070, rtx3070}, {"13.0"});
    const MockMiner miner(rig, "");
    EXPECT_TRUE(miner.mines_on({1, 2}));
    const std::string cause = "NVRTC 13.0 no longer compiles for compute capability 6.1";
    EXPECT_TRUE(miner.says("GPU 0 has failed: it has no CUDA back end: " + cause));
    EXPECT_TRUE(miner.says("GPU 1 runs through OpenCL, since CUDA is not available: " + cause));
    EXPECT_THAT(rig.run("devices").text, HasSubstr("No CUDA on GPU 0: " + cause));
}

}  // namespace
}  // namespace adit::test
