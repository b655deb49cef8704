#include "config/lines.hpp"

namespace adit::miner {
namespace {

using namespace config;

TEST(Cards, EachIsListedOnceInPciOrder) {
    std::vector<std::string> names;
    for (const Card& card : mixed_rig().cards) names.push_back(card.info.name);
    EXPECT_THAT(names, ElementsAre("NVIDIA A", "gfx1100", "NVIDIA B", "PoCL"));
}

TEST(Cards, TwinsWithoutAnOpenClAddressAreNotDoubled) {
    const gpu::Adapter nameless = fake_adapter(Backend::opencl, "NVIDIA A", "");
    const Catalogue catalogue = make_catalogue({.adapters = {fake_adapter(Backend::cuda, "NVIDIA A", "0000:01:00.0"),
                                                             fake_adapter(Backend::cuda, "NVIDIA A", "0000:02:00.0")}},
                                               {.adapters = {nameless, nameless}});
    EXPECT_EQ(chosen_by(parsed("bench --opencl"), catalogue), "0 opencl, 1 opencl");
    EXPECT_EQ(chosen_by(parsed("bench"), catalogue), "0 cuda, 1 cuda");
}

TEST(Cards, KeepTheirNumbersWhateverIsChosen) {
    for (const auto& [flags, chosen] : std::vector<std::pair<std::string, std::string>>{
             {"-v", "0 cuda, 1 opencl, 2 cuda"},
             {"--cuda", "0 cuda, 2 cuda"},
             {"--opencl", "0 opencl, 1 opencl, 2 opencl"},
             {"-X", "0 cuda, 1 opencl, 2 cuda"},
             {"--cpu", "cpu"},
             {"--cpu -U", "0 cuda, 2 cuda, cpu"},
             {"--cpu -d 1", "1 opencl, cpu"},
             {"-d 2,1", "1 opencl, 2 cuda"},
             {"-d 3", "3 opencl"},
             {"-G -d 2", "2 opencl"},
             {"--cuda-devices 2", "2 cuda"},
             {"--cuda-devices 0 --opencl-devices 1 2", "0 cuda, 1 opencl, 2 opencl"},
             {"-X --cl-devices 2", "0 cuda, 2 opencl"},
             {"--noNVIDIA", "1 opencl"},
             {"--noAMD --noCPU", "0 cuda, 2 cuda"},
         })
        EXPECT_EQ(chosen_by(mining_with(flags)), chosen) << flags;
}

TEST(Cards, WithoutNvrtcAnNvidiaCardMinesThroughOpenClAndSaysSo) {
    EXPECT_EQ(chosen_by(parsed("bench"), mixed_rig(false)), "0 opencl, 1 opencl, 2 opencl");
    EXPECT_EQ(chosen_by(mining_with("-U"), mixed_rig(false)), "0 opencl, 2 opencl");
    EXPECT_THAT(select_devices(mixed_rig(false), mining_with("-U")).notes,
                ElementsAre(AllOf(HasSubstr("GPU 0 runs through OpenCL"), HasSubstr("no NVRTC")), HasSubstr("GPU 2")));
    EXPECT_THAT([] { select_devices(mixed_rig(false), parsed("selftest --cuda")); },
                testing::ThrowsMessage<Error>(HasSubstr("no NVRTC")));
}

TEST(Cards, TheCpuIsUsedOnlyWhereThereIsNoGpu) {
    const Catalogue laptop =
        make_catalogue({.problem = "no driver"}, {.adapters = {fake_adapter(Backend::opencl, "PoCL", "", false)}});
    EXPECT_EQ(chosen_by(parsed("bench"), laptop), "cpu");
    EXPECT_EQ(chosen_by(parsed("bench --opencl"), laptop), "0 opencl");
    EXPECT_THROW(select_devices(laptop, parsed("bench --no-cpu")), Error);
    EXPECT_THAT(select_devices(laptop, parsed("bench --cuda --cpu")).notes, ElementsAre(HasSubstr("no driver")));
    EXPECT_THAT(select_devices(mixed_rig(), parsed("bench -t 4")).notes, ElementsAre(HasSubstr("The CPU is idle")));
}

TEST(Cards, MiningNeverMovesToACpuThroughOpenCl) {
    Catalogue catalogue = make_catalogue({}, {.adapters = {fake_adapter(Backend::opencl, "PoCL", "", false)}});
    EXPECT_EQ(chosen_by(mining_with("--opencl"), catalogue), "0 opencl");
    catalogue.follow(mixed_rig().roster());
    EXPECT_THROW(select_devices(catalogue, mining_with("--opencl")), CardsLost);
}

TEST(Cards, ANumberThatCannotBeUsedIsRefused) {
    EXPECT_THAT(input_error_of([] { select_devices(mixed_rig(), parsed("bench -d 4")); }), HasSubstr("no device 4"));
    EXPECT_THAT([] { select_devices(mixed_rig(), parsed("bench --cuda-devices 1")); },
                testing::ThrowsMessage<Error>(HasSubstr("device 1 (gfx1100) has no CUDA back end")));
}

TEST(Cards, AreNamedByNumberOrPciAddress) {
    for (const char* flags : {"-d 2", "-d 0a:00.0", "-d 0A:00", "-d a:0.0", "-d 0000:0a:00.0", "-d 00000000:0A:00.0"})
        EXPECT_EQ(chosen_by(mining_with(flags)), "2 cuda") << flags;
    EXPECT_EQ(chosen_by(mining_with("-d 0a:00.0 1 -v")), "1 opencl, 2 cuda");
    for (const std::string name :
         {"0a", ":", "0a:", "100:00.0", "0a:20.0", "0a:00.8", "0a:00.", "1:2:3:4", "0a.0", "-1"})
        EXPECT_THAT(refusal_of("bench -d=" + name), HasSubstr("a PCI address such as")) << name;
}

TEST(Cards, KeepTheirValuesInABackEndsListWhenOneMovesToTheOther) {
    Catalogue catalogue = mixed_rig();
    catalogue.cards[0].cuda.reset();
    const auto cards = select_devices(catalogue, mining_with("--cuda-grid-size 10,20 --cl-global-work 30,40")).cards;
    EXPECT_EQ(cards.at(0).adapter.info.backend, Backend::opencl);
    EXPECT_EQ(cards.at(0).options.blocks, std::nullopt);
    EXPECT_EQ(cards.at(1).options.blocks, 30U);
    EXPECT_EQ(cards.at(2).options.blocks, 20U);
}

TEST(Cards, ANewcomerDuringARunComesLast) {
    Roster roster = mixed_rig().roster();
    roster.erase(roster.begin());
    Catalogue catalogue = mixed_rig();
    EXPECT_TRUE(catalogue.has_newcomer(roster));
    catalogue.follow(roster);
    EXPECT_EQ(chosen_by(parsed("bench"), catalogue), "0 opencl, 1 cuda, 2 cuda");
    EXPECT_EQ(catalogue.cards[2].info.name, "NVIDIA A");
}

TEST(Cards, TheirRosterSurvivesAnyNameButNoDamage) {
    const Roster roster{{"0000:01:00.0", "tab\tand\nline", true, false, true}, {"", "", false, true, false}};
    EXPECT_EQ(parse_roster(text_of(roster)), roster);
    EXPECT_THAT(parse_roster(text_of(roster) + "junk"), IsEmpty());
}

TEST(Cards, TakeTheValuesOfAListInTurnAndTheLastRepeats) {
    const auto tuning = tuning_of(parsed("bench --queues 1,3 --gpu-memory auto,7.5G,512MiB --portable-kernels"));
    EXPECT_EQ(tuning[0].queues, 1U);
    EXPECT_EQ(tuning[1].queues, 3U);
    EXPECT_EQ(tuning[2].queues, 3U);
    EXPECT_EQ(tuning[0].memory_limit_bytes, std::nullopt);
    EXPECT_EQ(tuning[1].memory_limit_bytes, 7680_MiB);
    EXPECT_EQ(tuning[2].memory_limit_bytes, 512_MiB);
    EXPECT_TRUE(tuning[2].portable_kernels);
    EXPECT_EQ(tuning_of(parsed("bench -d 1,2 --bfactor 4,5"))[0].bfactor, 4U);
}

}  // namespace
}  // namespace adit::miner
