#include "rig/mock_rig.hpp"

namespace adit::test {
namespace {

TEST(OneCard, PausesAndResumesThroughBothApisWhileTheOtherMines) {
    const MockRig rig({rtx3070, rx6600});
    const net::Address http = Port().address();
    const net::Address rpc = Port().address();
    MockMiner miner(rig, fmt::format("--http-port {} --http-access-token T --http-no-restricted --api-port {} "
                                     "--api-password T",
                                     http.port, rpc.port));
    ASSERT_TRUE(miner.mines_on({0, 1}));
    const auto shows = [&](const char* pointer, const boost::json::value& value) {
        return eventually([&] { return ask(http, "GET /status", bearer("T")).at(pointer) == value; });
    };

    ask(http, "POST /json_rpc", bearer("T"), call("pause", R"({"device":1})"));
    EXPECT_TRUE(shows("/devices/1/state", "paused"));
    EXPECT_TRUE(shows("/is_paused", false));
    EXPECT_TRUE(miner.mines_on({0}));

    say_and_listen(rpc, log_in("T") + call("miner_pausegpu", R"({"index":0,"pause":true})"));
    EXPECT_TRUE(shows("/is_paused", true));
    say_and_listen(rpc, log_in("T") + call("miner_pausegpu", R"({"index":1,"pause":false})"));
    EXPECT_TRUE(miner.mines_on({1}));
    EXPECT_TRUE(shows("/devices/0/is_paused", true));
    EXPECT_TRUE(miner.says("Resumed GPU 1 through the API"));
}

TEST(OneCard, HasItsOwnTemperatureLimit) {
    const MockRig rig({rtx3070, rtx3070});
    std::filesystem::create_symlink(ADIT_MOCKS "/nvml.so", rig.path_of("system/libnvidia-ml.so.1"));
    const MockMiner miner(rig, "--tstop 80,70");
    EXPECT_TRUE(miner.says("GPU 1 is at 70 C, and pauses"));
    EXPECT_TRUE(miner.mines_on({0}));
}

TEST(Reloading, KeepsTheDatasetAndSurvivesABadFile) {
    const MockRig rig({rtx3070});
    const cli::LocalPool first("-a ethash --difficulty 2 -t 1");
    const cli::LocalPool second("-a ethash --difficulty 2 -t 1");
    const auto write_pool = [&](const std::string& url, const char* user) {
        rig.write("config.json", fmt::format(R"({{"pools":[{{"url":"{}","algo":"ethash","user":"{}"}}]}})", url, user));
    };
    write_pool(first.address(), "one");
    const auto adit = rig.start("-c " + rig.path_of("config.json").string());
    const auto reloads_with = [&](const char* text) {
        adit->signal(SIGHUP);
        return adit->shows(text);
    };
    const auto finds_a_share = [&] {
        const size_t before = occurrences(adit->output(), " accepted in ");
        return eventually([&] { return occurrences(adit->output(), " accepted in ") > before; });
    };
    ASSERT_TRUE(finds_a_share());

    EXPECT_TRUE(reloads_with("their file has not changed"));
    rig.write("config.json", R"({"pools": [)");
    EXPECT_TRUE(reloads_with("config.json:1:12: the file ends too soon"));
    write_pool(second.address(), "");
    EXPECT_TRUE(reloads_with("has no wallet"));
    EXPECT_TRUE(finds_a_share());
    EXPECT_EQ(occurrences(adit->output(), "Connected to"), 1U);

    write_pool(second.address(), "two");
    EXPECT_TRUE(reloads_with("user two"));
    EXPECT_TRUE(adit->shows("Connected to " + second.address()));
    EXPECT_TRUE(finds_a_share());
    EXPECT_EQ(occurrences(adit->output(), "built the dataset"), 1U) << adit->output();
}

TEST(Algorithms, SayWhichCardsEachCoinFits) {
    Model small = rx6600;
    small.memory_bytes = 4_GiB;
    const MockRig rig({small, rtx3070});
    const auto adit = rig.start("algorithms --json");
    ASSERT_EQ(adit->finish(), 0);
    const boost::json::value listing = boost::json::parse(adit->output());
    std::map<std::string, std::string> fits;
    for (const boost::json::value& coin : listing.at("coins").as_array())
        fits[coin.at("ticker").as_string().c_str()] = serialize(coin.at("fits_cards"));
    EXPECT_EQ(fits["CCX"] + fits["IRON"] + fits["CFX"], "[0,1][1][]");
    EXPECT_THAT(rig.run("algorithms").text, testing::ContainsRegex("\nIRON +Iron Fish +fishhash +4.50 GiB  1\n"));
}

}  // namespace
}  // namespace adit::test
