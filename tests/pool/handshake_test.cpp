// Pools that work with other miners: no order of a handshake is assumed, and fields that repeat each other may differ.

#include <fmt/core.h>

#include "net/mock_server.hpp"
#include "pool/rig.hpp"

namespace adit::pool {
namespace {

std::string seed_of(std::string_view algorithm, u64 height) {
    return to_hex(Work::from_header(find_algorithm(algorithm), {}, height).seed_hash());
}

TEST(Handshake, AnAnswerMayBeTheFirstJob) {
    const std::string job =
        fmt::format(R"("result":["0x","0x{}","0x{}","0x00ff","0x10"])", says::header(1), says::zeros());
    for (const Protocol opening : {Protocol::stratum, Protocol::ethereum_stratum1}) {
        Conversation parity(opening);
        parity.answer(job);
        parity.answer(R"("result":true)");
        EXPECT_TRUE(parity.is_authorised);
        EXPECT_EQ(parity.job().target, Target::from_hex("ff"));
        EXPECT_EQ(parity.submit(1).at("params").as_array().size(), 5U);
    }
    Conversation proxy(Protocol::eth_proxy);
    proxy.hear(says::eth_proxy_job(1, "1"));
    EXPECT_TRUE(proxy.is_authorised);
    EXPECT_EQ(proxy.tickets.size(), 1U);
}

TEST(Handshake, StratumsMessagesMayComeInAnyOrder) {
    const std::array<std::string, 4> lines{R"({"id":1,"result":[null,"a2ee"]})",
                                           says::call("mining.set_difficulty", "[8]"), says::stratum1_job(1),
                                           "the answer to the login"};
    std::array<size_t, 4> order{0, 1, 2, 3};
    do {
        Conversation talk(Protocol::ethereum_stratum1);
        const auto answer_login = [&] {
            for (const event::Send& sent : std::vector(talk.sent))
                if (sent.body.find("mining.authorize") != std::string::npos && !talk.is_authorised)
                    talk.hear(fmt::format(R"({{"id":{},"result":true}})", sent.id));
        };
        for (const size_t step : order) step == 3 ? answer_login() : talk.hear(lines.at(step));
        answer_login();
        EXPECT_TRUE(talk.is_authorised);
        EXPECT_EQ(talk.job().target, Target::from_stratum_difficulty(8));
        EXPECT_EQ(talk.job().nonces.prefix, 0xa2ee'0000'0000'0000U);
    } while (std::ranges::next_permutation(order).found);
}

TEST(Handshake, TheFirstTermsMayComeBeforeTheSubscriptionOrAfterTheJob) {
    Conversation early(Protocol::kawpow);
    early.hear(says::call("mining.set_extranonce", R"(["ab"])"));
    early.answer(R"("result":true)");
    early.hear(says::kawpow_job(""));
    early.hear(says::call("mining.set_target", R"(["0f"])"));
    EXPECT_EQ(early.job().nonces.free_bits, 56U);
    EXPECT_EQ(early.job().target, Target::from_hex("0f"));

    Conversation late(Protocol::ethereum_stratum2);
    late.log_in().hear(says::call("mining.notify", fmt::format(R"(["1","1","{}","1"])", says::header(1))));
    late.hear(says::call("mining.set", R"({"target":"ff","extranonce":"abc"})"));
    EXPECT_EQ(late.job().nonces.free_bits, 52U);

    Conversation cryptonote(Protocol::cryptonote);
    cryptonote.hear(says::cryptonote_job(1));
    cryptonote.answer(R"("result":)" + says::cryptonote_login(R"("nicehash")"));
    ASSERT_EQ(cryptonote.tickets.size(), 1U);
    EXPECT_EQ(cryptonote.job().nonces.free_bits, 24U);
}

TEST(Handshake, EachAnswerHasTheWholeResponseTimeout) {
    const test::MockServer slow(test::MockServer::Speaks::lines, [](test::MockServer::Client& client, Field request) {
        client.after(600ms, [&client, reply = test::reply_to(request, R"("result":true)")] {
            client.say(reply);
            client.after(600ms, [&] { client.say(says::kawpow_job("ff")); });
        });
    });
    ClientSettings settings = test_settings({test_pool("kawpow", slow.address())});
    settings.timeouts.response = 1500ms;
    const Rig rig(settings);
    rig.job(0);
    EXPECT_THAT(rig.news().failures, IsEmpty());
}

TEST(Tolerance, AJobMayNameItsAlgorithmInAnySpelling) {
    Conversation talk(Protocol::cryptonote);
    talk.log_in();
    for (const auto& [spelling, name] : {std::pair{"cn-gpu", "cn/gpu"},
                                         {"cn-ccx", "cn/ccx"},
                                         {"CN_Heavy.XHV", "cn-heavy/xhv"},
                                         {"cryptonight-half", "cn/half"},
                                         {"cn_lite", "cn-lite/0"},
                                         {"CryptoNightV7", "cn/1"}}) {
        talk.hear(says::cryptonote_job(1, fmt::format(R"("algo":"{}")", spelling)));
        EXPECT_EQ(talk.job().work.algorithm->name, name);
    }
    talk.hear(says::cryptonote_job(1, R"("algo":"rx-0")"));
    EXPECT_THAT(talk.hangups, ElementsAre(HasSubstr("RandomX")));
}

TEST(Tolerance, KawpowsHeightRulesOverItsSeed) {
    Conversation talk(Protocol::kawpow);
    talk.log_in();
    for (const std::string& seed : {seed_of("kawpow", 7499), says::header(9), std::string()}) {
        talk.hear(says::kawpow_job("ff", "7500", seed));
        EXPECT_EQ(talk.job().work.table.number, 1U);
    }
    EXPECT_EQ(talk.tickets.size(), 3U);
    EXPECT_THAT(talk.notes, ElementsAre(HasSubstr("the height rules")));
}

TEST(Tolerance, EthashsSeedRulesOverItsHeightUnlessItIsOfNoEpoch) {
    Conversation talk(Protocol::eth_proxy);
    talk.log_in();
    for (const auto& [seed, epoch] : {std::pair{seed_of("ethash", 30'000), 1U}, {says::header(9), 2U}}) {
        talk.hear(fmt::format(R"({{"result":["{}","{}","ff",60000]}})", says::header(1), seed));
        EXPECT_EQ(talk.job().work.table.number, epoch);
    }
    EXPECT_THAT(talk.notes, ElementsAre(HasSubstr("the seed hash rules")));
}

TEST(Tolerance, AnEtchashJobFromBeforeTheDoublingNamesTheAssumption) {
    Conversation talk(Protocol::getwork, test_pool("etchash"));
    talk.hear(fmt::format(R"({{"result":["{}","{}","ff",2700100]}})", says::header(1), seed_of("ethash", 2'700'100)));
    EXPECT_THAT(talk.notes, ElementsAre(AllOf(HasSubstr("11700000"), HasSubstr("Mordor"))));
}

TEST(Tolerance, AStaleShareHasManyNames) {
    for (const auto& [error, is_stale] : {std::pair{"invalid jobid", true},
                                          {"Job_Not_Found", true},
                                          {"unknown job id", true},
                                          {"Low difficulty share", false}}) {
        Conversation talk(Protocol::kawpow);
        talk.log_in().hear(says::kawpow_job("ff"));
        talk.submit(0);
        talk.answer(fmt::format(R"("error":"{}")", error));
        EXPECT_EQ(talk.answers.at(0).stale, is_stale) << error;
    }
}

TEST(Transport, AWrongOneIsNamedWithItsMend) {
    const std::string tls_alert("\x15\x03\x01\x00\x02\x02\x46", 7);
    const std::string http = "HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\n\r\n";
    for (const auto& [protocol, answer, mend] : std::vector<std::tuple<Protocol, std::string, std::string>>{
             {Protocol::cryptonote, "", "add --tls"},
             {Protocol::cryptonote, tls_alert, "speaks TLS; if this is a TLS port, add --tls"},
             {Protocol::cryptonote, http, "speaks HTTP"},
             {Protocol::daemon, "", "leave out --daemon"},
             {Protocol::daemon, tls_alert, "https://"},
             {Protocol::daemon, "{\"error\":1}\n", "stratum://"}}) {
        Port port;
        const Rig rig(test_pool("cn/0", port.address(), protocol));
        Wire wire = port.accept();
        wire.read_until("}}");
        wire.write(answer);
        wire.close();
        EXPECT_THAT(rig.failure(0).reason, HasSubstr(mend));
    }
}

}  // namespace
}  // namespace adit::pool
