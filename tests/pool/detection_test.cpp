#include "pool/rig.hpp"

namespace adit::pool {
namespace {

void refuse_opening(Port& port, std::string_view method, std::string_view message) {
    Wire wire = port.accept();
    refuse_next(wire, method, message);
    wire.read_to_end();
}

TEST(Detection, TriesEachDialectOnANewConnectionAndShowsEveryError) {
    Port port;
    Rig rig(test_pool("ethash", port.address()));
    EXPECT_EQ(port.accept().expect("mining.subscribe").at("params").at(1), "EthereumStratum/1.0.0");
    refuse_opening(port, "eth_submitLogin", "Method eth_submitLogin not found");
    EXPECT_EQ(port.accept().expect("mining.subscribe").at("params"), json::array());
    refuse_opening(port, "mining.hello", "who?");
    EXPECT_THAT(rig.failure(0).reason, testing::ContainsRegex("1.0.0: the other end closed.*eth-proxy: .*not found.*"
                                                              "plain stratum: the other end closed.*2.0.0: .*who"));
}

TEST(Detection, MovesOnAfterSilence) {
    Port port;
    ClientSettings settings = test_settings({test_pool("ethash", port.address())});
    settings.timeouts.probe = 100ms;
    Rig rig(settings);
    EXPECT_THAT(port.accept().read_to_end(), HasSubstr("mining.subscribe"));
    port.accept().expect("eth_submitLogin");
    EXPECT_TRUE(rig.gets_note("no answer within 0.1 s"));
}

TEST(Detection, StartsWithTheSchemesDialectAndRemembersTheAnswer) {
    Port port;
    Rig rig(test_pool("ethash", port.address(), Protocol::ethereum_stratum2));
    port.accept().expect("mining.hello");
    port.accept().expect("mining.subscribe");
    {
        const Wire wire = serve_eth_proxy(port.accept());
        EXPECT_EQ(rig.connection(0).protocol, Protocol::eth_proxy);
        EXPECT_THAT(rig.news().failures, IsEmpty());
    }
    // It takes five connections that come to nothing to doubt the answer.
    for (int i = 0; i < 5; ++i) port.accept().expect("eth_submitLogin");
    port.accept().expect("mining.hello");
}

TEST(Detection, AWrongWalletIsNotTakenForAWrongDialect) {
    Port port;
    Rig rig(test_pool("ethash", port.address()));
    port.accept().expect("mining.subscribe");
    refuse_opening(port, "eth_submitLogin", "Invalid login");
    EXPECT_EQ(rig.failure(0).reason, "the login was refused: Invalid login");
    port.accept().expect("eth_submitLogin");
}

TEST(Detection, LeavesOutTheExtranonceSubscriptionIfThePoolHangsUpOnIt) {
    Port port;
    Rig rig(test_pool("ethash", port.address()));
    for (const char* next : {"mining.extranonce.subscribe", "mining.authorize"}) {
        Wire wire = port.accept();
        const json::value request = wire.expect("mining.subscribe");
        EXPECT_EQ(request.at("params").at(1), "EthereumStratum/1.0.0");
        wire.reply(request, R"([null,"a2ee"])");
        wire.expect(next);
    }
}

TEST(Detection, LeavesItOutAlsoIfAJobCameBeforeTheHangUp) {
    Port port;
    Rig rig(test_pool("ethash", port.address()));
    for (const char* next : {"mining.extranonce.subscribe", "mining.authorize"}) {
        Wire wire = port.accept();
        wire.reply(wire.expect("mining.subscribe"), R"([null,"a2ee"])");
        const size_t jobs = rig.news().jobs.size();
        wire.say(says::stratum1_job(1));
        rig.job(jobs);
        wire.expect(next);
    }
}

TEST(Detection, NeverWaitsForTheExtranonceSubscription) {
    for (const char* answer : {"", R"({"id":2,"error":[20,"Not supported",null]})"}) {
        Conversation talk(Protocol::ethereum_stratum1);
        talk.answer(R"("result":[null,"a2ee"])");
        if (*answer) talk.hear(answer);
        talk.answer(R"("result":true)");
        EXPECT_TRUE(talk.is_authorised);
        EXPECT_THAT(talk.hangups, IsEmpty());
    }
}

TEST(Detection, TheAlgorithmOutranksTheScheme) {
    const net::Address address{"localhost", 1};
    EXPECT_EQ(settled_protocol(test_pool("kawpow", address, Protocol::eth_proxy)), Protocol::kawpow);
    EXPECT_EQ(settled_protocol(test_pool("cn/r", address, Protocol::stratum)), Protocol::cryptonote);
    EXPECT_EQ(settled_protocol(test_pool("cn/r", address, Protocol::getwork)), Protocol::daemon);
    EXPECT_EQ(settled_protocol(test_pool("etchash", address, Protocol::daemon)), Protocol::getwork);
}

}  // namespace
}  // namespace adit::pool
