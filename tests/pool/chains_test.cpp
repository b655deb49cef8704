// The dialects of Ergo, Iron Fish, Karlsen, Conflux and Zano, beyond their transcripts.

#include <fmt/ranges.h>

#include "pool/rig.hpp"
#include "support/property.hpp"

namespace adit::pool {
namespace {

std::string ergo_job(std::string_view height, std::string_view target) {
    return says::call("mining.notify",
                      fmt::format(R"(["1",{},"{}","","",2,{},"",true])", height, says::header(1), target));
}

std::string karlsen_job(std::string_view words, std::string_view time = "5") {
    return says::call("mining.notify", fmt::format(R"(["1",[{}],{}])", words, time));
}

std::string conflux_job(std::string_view height, std::string_view target = R"("0xff")") {
    return says::call("mining.notify", fmt::format(R"(["1",{},"0x{}",{}])", height, says::header(1), target));
}

std::string iron_fish_call(std::string_view method, std::string_view members) {
    return fmt::format(R"({{"id":1,"method":"{}","body":{{{}}}}})", method, members);
}

std::string iron_fish_job(int mark, size_t bytes = 180) {
    return iron_fish_call("mining.notify",
                          fmt::format(R"("miningRequestId":{0},"header":"{0:0<{1}}")", mark, 2 * bytes));
}

const std::string iron_fish_target = iron_fish_call("mining.set_target", R"("target":"ff")");

TEST(Ergo, ReadsEveryDigitOfATargetBeItBareOrAString) {
    EXPECT_PROPERTY([](Hash256 boundary, u8 zeros) {
        std::fill_n(boundary.begin(), zeros % 32, 0);
        boundary.back() |= 1;
        const Target target(boundary);
        for (const std::string& written : {target.decimal(), '"' + target.decimal() + '"'}) {
            Conversation talk(Protocol::ergo);
            talk.log_in().hear(ergo_job("1", written));
            RC_ASSERT(talk.job().target == target);
        }
    });
}

TEST(Karlsen, ReadsEveryBitOfAJobsNumbers) {
    EXPECT_PROPERTY([](std::array<u64, 5> words) {
        for (u64& word : words) word *= 0x9e37'79b9'7f4a'7c15;
        Conversation talk(Protocol::karlsen);
        talk.log_in().hear(
            karlsen_job(fmt::format("{}", fmt::join(words.begin(), words.end() - 1, ",")), std::to_string(words[4])));
        Bytes expected(80);
        store(expected.data(), words);
        RC_ASSERT(talk.job().work.input == expected);
        RC_ASSERT(talk.job().nonces == (NonceSpace{0xa2ee'0000'0000'0000, 48}));
    });
}

TEST(Chains, ABadJobIsRefusedWithItsCause) {
    const auto rows = std::to_array<std::tuple<Protocol, std::string, const char*>>({
        {Protocol::ergo, ergo_job("1", "2.8948e67"), "the target is not written as a whole number"},
        {Protocol::ergo, ergo_job("1", R"("0xff")"), "the target"},
        {Protocol::ergo, ergo_job("1", R"("0")"), "the target"},
        {Protocol::ergo, ergo_job("1", "null"), "the target is missing"},
        {Protocol::ergo, ergo_job("-1", "5"), "the height is not a whole number"},
        {Protocol::ergo, ergo_job("4294967296", "5"), "height 4294967296"},
        {Protocol::karlsen, karlsen_job("1,2,3"), "four numbers"},
        {Protocol::karlsen, karlsen_job("1,2,3,18446744073709551616"), "a word of the header hash is not"},
        {Protocol::karlsen, karlsen_job("1,2,3,1.8446744073709552e19"), "a word of the header hash is not"},
        {Protocol::karlsen, karlsen_job("1,2,3,4", "null"), "the time is missing"},
        {Protocol::conflux, conflux_job(R"("high")"), "the height is not a whole number"},
        {Protocol::conflux, conflux_job(R"("18446744073709551615")"), "past the limit"},
        {Protocol::conflux, conflux_job("1", R"("0x0")"), "the target"},
        {Protocol::iron_fish, iron_fish_job(1, 179), "180 bytes, not 179"},
        {Protocol::iron_fish, iron_fish_call("mining.notify", ""), "the header is missing"},
    });
    for (const auto& [protocol, job, cause] : rows) {
        Conversation talk(protocol);
        talk.log_in().hear(iron_fish_target);
        talk.hear(job);
        EXPECT_THAT(talk.refusals, ElementsAre(HasSubstr(cause))) << job;
        EXPECT_THAT(talk.tickets, IsEmpty());
    }
}

TEST(Chains, AJobOfAnotherDialectIsRefusedWithItsAlgorithm) {
    const auto jobs = std::to_array<std::tuple<Protocol, std::string, const char*>>({
        {Protocol::ergo, ergo_job("1", "5"), "try -a autolykos2"},
        {Protocol::karlsen, karlsen_job("1,2,3,4"), "try -a karlsenhashv2"},
        {Protocol::conflux, conflux_job(R"("1")"), "try -a octopus"},
        {Protocol::kawpow, says::kawpow_job("ff", "1439000", says::seed_at("firopow", 1'439'000)), "try -a firopow"},
    });
    for (const Protocol ours : {Protocol::stratum, Protocol::ethereum_stratum1, Protocol::kawpow, Protocol::ergo,
                                Protocol::karlsen, Protocol::conflux}) {
        for (const auto& [theirs, job, advice] : jobs) {
            if (ours == theirs) continue;
            Conversation talk(ours);
            talk.log_in().hear(job);
            EXPECT_THAT(talk.refusals, ElementsAre(testing::EndsWith(advice))) << protocol_name(ours);
        }
    }
}

TEST(Chains, AnExtranonceThatFollowsTheFirstJobHoldsForIt) {
    for (const auto& [protocol, job] :
         {std::pair{Protocol::karlsen, karlsen_job("1,2,3,4")}, {Protocol::conflux, conflux_job("1")}}) {
        Conversation talk(protocol);
        talk.answer(R"("result":[true,"EthereumStratum/1.0.0"])");
        talk.hear(job);
        EXPECT_EQ(talk.job().nonces, NonceSpace());
        talk.hear(says::call("mining.set_extranonce", R"(["abc"])"));
        EXPECT_EQ(talk.job().nonces, (NonceSpace{0xabc0'0000'0000'0000, 52}));
    }
}

TEST(Conflux, ReadsEachFormOfYesAndNo) {
    for (const auto& [result, reason] : {std::pair{"true", ""},
                                         {"[true]", ""},
                                         {R"(["true"])", ""},
                                         {"false", "no reason given"},
                                         {"[false]", "no reason given"},
                                         {R"(["false","Low"])", "Low"}}) {
        Conversation talk(Protocol::conflux);
        talk.log_in().hear(conflux_job("1"));
        talk.submit(1);
        talk.answer(fmt::format(R"("result":{})", result));
        EXPECT_EQ(talk.answers.at(0).accepted, *reason == '\0') << result;
        EXPECT_EQ(talk.answers.at(0).reason, reason);

        Conversation login(Protocol::conflux);
        login.answer(fmt::format(R"("result":{})", result));
        EXPECT_EQ(login.is_authorised, *reason == '\0') << result;
        EXPECT_EQ(login.is_hangup_lasting, *reason != '\0');
    }
}

TEST(IronFish, AJobWaitsForItsExtranonceAndTarget) {
    Conversation talk(Protocol::iron_fish);
    talk.hear(iron_fish_job(1));
    talk.log_in();
    EXPECT_THAT(talk.tickets, IsEmpty());
    talk.hear(iron_fish_target);
    EXPECT_EQ(talk.job().nonces, (NonceSpace{0xa2ee'0000'0000'0000, 48}));
    EXPECT_EQ(talk.job().target, Target::from_hex("ff"));
}

TEST(IronFish, AnErrorAnswersTheRequestThatItNamesAndNotThatOfItsOwnId) {
    Conversation talk(Protocol::iron_fish);
    talk.log_in().hear(iron_fish_target);
    talk.hear(iron_fish_job(1));
    talk.submit(1);
    talk.submit(2);
    talk.hear(R"({"id":2,"error":{"id":3,"message":"Bad"}})");
    ASSERT_EQ(talk.answers.size(), 1U);
    EXPECT_EQ(talk.answers[0].share, 2U);
    EXPECT_EQ(talk.answers[0].reason, "Bad");

    Conversation login(Protocol::iron_fish);
    login.hear(R"({"id":70,"error":{"id":1,"message":"Invalid public address"}})");
    EXPECT_THAT(login.hangups, ElementsAre("the login was refused: Invalid public address"));
    EXPECT_TRUE(login.is_hangup_lasting);
}

TEST(IronFish, SendsTheWorkerApartHoweverItWasGiven) {
    const std::string address(64, 'a');
    for (const auto& [user, worker] : {std::pair{address, "rig"}, {address + ".rig", ""}, {address + ".rig", "rig"}}) {
        PoolSettings pool = test_pool("fishhash");
        pool.user = user;
        pool.worker = worker;
        const json::value body = Conversation(Protocol::iron_fish, pool).last_request().at("body");
        EXPECT_EQ(body.at("publicAddress").as_string(), address);
        EXPECT_EQ(body.at("name"), "rig");
    }
}

TEST(IronFish, APauseIdlesTheDevicesUntilTheNextJob) {
    Port port;
    Rig rig(test_pool("fishhash", port.address()));
    Wire wire = port.accept();
    wire.expect("mining.subscribe");
    wire.say(iron_fish_call("mining.subscribed", R"("xn":"01")"));
    wire.say(iron_fish_target);
    wire.say(iron_fish_job(1));
    rig.job(0);
    wire.say(R"({"id":5,"method":"mining.wait_for_work"})");
    EXPECT_TRUE(eventually([&] { return rig.news().losses == 1; }));
    wire.say(iron_fish_job(2));
    EXPECT_EQ(rig.job(1)->id, "2");
    EXPECT_THAT(rig.news().failures, IsEmpty());
}

TEST(Zano, NeedsTheHeightEvenIfItIsZeroAndNeverSubscribes) {
    Conversation talk(Protocol::eth_proxy, test_pool("progpowz"));
    talk.log_in().hear(says::eth_proxy_job(1));
    EXPECT_THAT(talk.refusals, ElementsAre(HasSubstr("the height is missing")));
    talk.hear(fmt::format(R"({{"result":["{}","{}","ff","0x0000000000000000"]}})", says::header(1), says::zeros()));
    EXPECT_EQ(talk.job().work.height, 0U);
    EXPECT_THAT(protocols_to_try(test_pool("progpowz", {"localhost", 1}, Protocol::stratum)),
                ElementsAre(Protocol::eth_proxy));
}

}  // namespace
}  // namespace adit::pool
