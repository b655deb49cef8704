// Which cards are used, and under which numbers.
#include "os/memory.hpp"
#include "rig/mock_rig.hpp"

namespace adit::test {
namespace {

const std::string dry_run = "-a ethash -o 127.0.0.1:1 -u test --dry-run ";

TEST(MockRig, MixedCardsMineRealShares) {
    const MockRig rig({uhd610, gtx1070, rx6600, rtx3070, arc750, rtx5070});
    const MockMiner miner(rig, "");
    EXPECT_TRUE(miner.mines_on({1, 2, 3, 4, 5}));
    EXPECT_THAT(rig.events("open"),
                testing::UnorderedElementsAre("cuda 0000:a1:00.0", "amd 0000:a2:00.0", "cuda 0000:a3:00.0",
                                              "intel 0000:a4:00.0", "cuda 0000:a5:00.0"));
    EXPECT_THAT(miner.log(), AllOf(Not(HasSubstr("dropped a hit")), Not(HasSubstr("Share refused"))));
}

TEST(MockRig, AGpuInTheCpuIsUsedOnlyIfItIsAskedForOrAlone) {
    const MockRig rig({uhd610, rtx3070.through("cuda"), rtx3070.through("cuda")});
    EXPECT_THAT(rig.listing(), ElementsAre("a0 unused", "a1 cuda", "a2 cuda"));
    EXPECT_THAT(rig.listing("-d 0,2"), ElementsAre("a0 opencl", "a1 unused", "a2 cuda"));
    EXPECT_THAT(rig.listing("--no-nvidia"), ElementsAre("a0 opencl", "a1 unused", "a2 unused"));
    rig.set_fault(1, "gone");
    rig.set_fault(2, "gone");
    EXPECT_THAT(rig.listing(), ElementsAre("a0 unused", "a1 missing", "a2 missing"));
    EXPECT_THAT(MockRig({uhd610}).listing(), ElementsAre("a0 opencl"));
}

TEST(MockRig, AGpuInTheCpuTakesOnlyWhatTheHostCanSpare) {
    // Its driver offers 1 TiB. No host has room for this batch, and the message says how much there is.
    const auto [status, text] = MockRig({uhd610}).run("bench -a cn/0 --batch 450000");
    EXPECT_EQ(status, 1);
    ASSERT_THAT(text, testing::ContainsRegex("need 8[0-9.]+ GiB, and [0-9.]+ [GM]iB is free"));
    const std::string free = text.substr(text.rfind("and ") + 4);
    EXPECT_LT(parse_size(std::string(split(free, ' ')[0]) + split(free, ' ')[1][0]), os::installed_memory() - 1_GiB);
}

TEST(MockRig, ACardAppearsOnceHoweverManyDriversOfferIt) {
    for (const std::string others : {"clover", "old-rusticl", "new-rusticl", "clover,old-rusticl,new-rusticl"}) {
        const Model radeon = rx6600.through("amd," + others);
        const MockRig rig({radeon, radeon, arc750});
        EXPECT_THAT(rig.listing(), ElementsAre("a0 opencl", "a1 opencl", "a2 opencl")) << others;
        EXPECT_EQ(occurrences(rig.run("devices --json").text, "OpenCL driver amd"), 2) << others;
    }
}

TEST(MockRig, MesaServesACardThatNoOtherDriverHasUnlessItIsTooOld) {
    const Model radeon = rx6600.through("clover,old-rusticl");
    EXPECT_THAT(MockRig({radeon, radeon, arc750}).listing(), ElementsAre("a2 opencl", "-- opencl", "-- opencl"));
    const MockRig old({rx6600.through("clover")});
    EXPECT_THAT(old.listing(), IsEmpty());
    EXPECT_THAT(old.run("devices").text, HasSubstr("RX 6600 has OpenCL 1.1 Mesa 22.3, and 1.2 is needed"));
}

TEST(MockRig, CardsAreChosenByPciAddress) {
    const MockRig rig({rtx3070, rx6600, rtx3070});
    EXPECT_THAT(rig.listing("-d a2:00.0 0000:A1:00.0"), ElementsAre("a0 unused", "a1 opencl", "a2 cuda"));
    EXPECT_THAT(rig.listing("--cuda-devices a0:00 --opencl-devices 1,00000000:a2:00.0"),
                ElementsAre("a0 cuda", "a1 opencl", "a2 opencl"));
    EXPECT_EQ(rig.run("bench -d b0:00.0").status, 2);
}

TEST(MockRig, ALostCardKeepsItsNumberFromRunToRunUntilTheRigIsChanged) {
    const MockRig rig({rtx3070, rx6600, rtx3070, arc750});
    EXPECT_THAT(rig.listing(), ElementsAre("a0 cuda", "a1 opencl", "a2 cuda", "a3 opencl"));
    rig.set_fault(1, "gone");
    EXPECT_THAT(rig.listing(), ElementsAre("a0 cuda", "a1 missing", "a2 cuda", "a3 opencl"));
    EXPECT_THAT(
        rig.run(dry_run + "--no-cache -d 1,3").text,
        AllOf(HasSubstr("GPU 1: AMD Radeon RX 6600 (missing"), HasSubstr("GPU 3: Intel"), Not(HasSubstr("NVIDIA"))));
    EXPECT_EQ(rig.run("bench -d 1").status, 1);

    EXPECT_THAT(rig.listing("--forget-missing"), ElementsAre("a0 cuda", "a2 cuda", "a3 opencl"));
    EXPECT_THAT(rig.listing(), ElementsAre("a0 cuda", "a2 cuda", "a3 opencl"));
    rig.set_fault(1, "");
    rig.set_fault(3, "gone");
    EXPECT_THAT(rig.listing(), ElementsAre("a0 cuda", "a1 opencl", "a2 cuda"));
}

TEST(MockRig, ACardThatIsNamedButWasNeverSeenDoesNotStopTheOthers) {
    const MockRig rig({rtx3070, rx6600, arc750});
    rig.set_fault(1, "gone");
    const auto by_address = rig.run(dry_run + "-d a0:00.0,a1:00.0,a2:00.0");
    EXPECT_EQ(by_address.status, 0);
    EXPECT_THAT(by_address.text, AllOf(HasSubstr("GPU 1: an unknown card (missing"), HasSubstr("GPU 2: Intel")));
    const auto by_number = rig.run(dry_run + "-d 0,1,2");
    EXPECT_EQ(by_number.status, 0);
    EXPECT_THAT(by_number.text, HasSubstr("there is no device 2"));
    EXPECT_EQ(rig.run(dry_run + "-d 2").status, 1);
}

TEST(MockRig, ACardThatCannotBeDescribedDoesNotHideTheOthers) {
    const MockRig rig({rtx3070.through("cuda"), rtx3070.through("cuda"), rtx3070.through("cuda")});
    rig.write("nameless-" + MockRig::address_of(1), "yes");
    EXPECT_THAT(rig.listing(), ElementsAre("a0 cuda", "a2 cuda"));
}

TEST(MockRig, OnlyAMachineWithoutCardsMinesOnItsCpu) {
    const MockRig rig({});
    EXPECT_THAT(rig.run(dry_run).text, HasSubstr("Only the CPU is used"));
    rig.set_fault("cuda", "gone");
    const auto [status, text] = rig.run(dry_run);
    EXPECT_EQ(status, 1);
    EXPECT_THAT(text, HasSubstr("the NVIDIA driver did not start"));
    EXPECT_EQ(rig.run(dry_run + "--cpu").status, 0);
}

}  // namespace
}  // namespace adit::test
