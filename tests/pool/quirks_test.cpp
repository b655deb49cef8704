// The liberties that real servers take, one to a test. Those of TLS are in route_test.cpp.

#include <filesystem>
#include <thread>

#include <fmt/core.h>
#include <netinet/in.h>

#include "pool/rig.hpp"
#include "support/fake_clock.hpp"

namespace adit::pool {
namespace {

/// Logged in, with a job, and with a share awaiting its answer.
Conversation with_open_share(Protocol protocol = Protocol::ethereum_stratum1) {
    Conversation talk(protocol);
    talk.log_in();
    if (protocol == Protocol::eth_proxy) talk.hear(says::eth_proxy_job(1));
    if (protocol == Protocol::stratum) talk.hear(says::plain_job(1));
    if (protocol == Protocol::ethereum_stratum1) talk.hear(says::stratum1_job(1));
    if (protocol == Protocol::kawpow) talk.hear(says::kawpow_job("ff"));
    if (protocol == Protocol::cryptonote) talk.hear(says::cryptonote_job(1));
    talk.submit(talk.job().nonces.prefix | 0xab);
    return talk;
}

event::Answer verdict_on(std::string_view members) {
    Conversation talk = with_open_share();
    talk.answer(members);
    return talk.answers.at(0);
}

/// A client that is mining job 1 of a mock pool.
struct Mining {
    explicit Mining(const std::function<void(ClientSettings&)>& adjust = [](ClientSettings&) {})
        : rig([&] {
              ClientSettings settings = test_settings({test_pool("ethash", port.address())});
              adjust(settings);
              return settings;
          }()),
          wire(serve_stratum1(port.accept())),
          first_job(rig.job(0)) {}

    Port port;
    Rig rig;
    Wire wire;
    JobPtr first_job;
};

TEST(Quirk, PushesHaveAnyId) {
    Conversation proxy = with_open_share(Protocol::eth_proxy);
    ASSERT_EQ(proxy.last_request().at("id"), 3);
    for (const char* id : {"null", "0", "6", "3"}) proxy.hear(says::eth_proxy_job(2, id));
    EXPECT_EQ(proxy.tickets.size(), 5U);
    EXPECT_THAT(proxy.answers, IsEmpty()) << "a push with the id of a share is no verdict";
    proxy.answer(R"("result":true)");
    EXPECT_EQ(proxy.answers.size(), 1U);

    Conversation stratum = with_open_share();
    const std::string members = says::stratum1_job(2).substr(std::string_view(R"({"id":null,)").size());
    for (const char* start : {"{", R"({"id":0,)", R"({"id":4,)"}) stratum.hear(start + members);
    EXPECT_EQ(stratum.tickets.size(), 4U);
    EXPECT_THAT(stratum.answers, IsEmpty());
}

TEST(Quirk, TheFirstReplyHasIdOneAndErrorsHaveId999) {
    for (const Protocol protocol : {Protocol::eth_proxy, Protocol::stratum, Protocol::ethereum_stratum1,
                                    Protocol::ethereum_stratum2, Protocol::kawpow, Protocol::cryptonote}) {
        Conversation talk(protocol);
        EXPECT_EQ(talk.last_request().at("id"), 1);
        talk.hear(R"({"id":999,"error":"Invalid user"})");
        EXPECT_THAT(talk.hangups, ElementsAre(HasSubstr("Invalid user")));
    }
    Conversation mining = with_open_share();
    mining.hear(R"({"id":999,"error":"Something"})");
    EXPECT_THAT(mining.answers, IsEmpty()) << "after the login it could be about anything";
    EXPECT_THAT(mining.notes, ElementsAre(HasSubstr("Something")));
}

TEST(Quirk, StringIds) {
    Conversation talk = with_open_share();
    EXPECT_TRUE(talk.last_request().at("id").is_int64());
    talk.hear(R"({"id":"4","result":true})");
    EXPECT_EQ(talk.answers.size(), 1U);
    talk.hear(R"({"id":"07","method":"mining.ping"})");
    EXPECT_EQ(talk.last_request().at("id"), "07");
}

TEST(Quirk, SuccessHasThreeShapes) {
    for (const char* members : {R"("result":true)", R"("result":{"status":"OK"})", ""})
        EXPECT_TRUE(verdict_on(members).accepted) << members;
    EXPECT_FALSE(verdict_on(R"("result":{"status":"BUSY"})").accepted);
}

TEST(Quirk, AResultThatIsNoYesIsARefusal) {
    for (const std::string result : {R"("Invalid share")", R"("false")", "0", "[false]"})
        EXPECT_FALSE(verdict_on(R"("result":)" + result).accepted) << result;
    Conversation node(Protocol::getwork);
    node.hear(says::eth_proxy_job(1));
    node.submit(1);
    node.answer(R"("message":"Forbidden")");
    EXPECT_FALSE(node.answers.at(0).accepted);
}

TEST(Quirk, ErrorOrResultIsMissing) {
    EXPECT_TRUE(verdict_on(R"("error":null)").accepted);
    EXPECT_FALSE(verdict_on(R"("error":{"code":21,"message":"no"})").accepted);
}

TEST(Quirk, FalseWithNoErrorIsARefusal) {
    EXPECT_FALSE(verdict_on(R"("result":false)").accepted);
    Conversation login(Protocol::eth_proxy);
    login.answer(R"("result":false,"error":null)");
    EXPECT_FALSE(login.is_authorised);
    EXPECT_THAT(login.hangups, ElementsAre(HasSubstr("login was refused")));
}

TEST(Quirk, ErrorsHaveFiveShapes) {
    for (const std::string error :
         {R"({"code":-1,"message":"Low"})", R"([23,"Low",null])", R"([23,"Low"])", R"("Low")"})
        EXPECT_EQ(verdict_on(R"("result":true,"error":)" + error).reason, "Low") << error;
    EXPECT_FALSE(verdict_on(R"("error":true)").accepted);
}

TEST(Quirk, ErrorTextsMislead) {
    Conversation talk = with_open_share(Protocol::cryptonote);
    talk.answer(R"("error":{"code":-1,"message":"Duplicate share"})");
    EXPECT_THAT(talk.notes, ElementsAre(HasSubstr(talk.sent.back().body)));
}

TEST(Quirk, AnyErrorEndsTheConnection) {
    Mining mining;
    mining.rig.submit(mining.first_job);
    refuse_next(mining.wire, "mining.submit", "Duplicate share");
    mining.wire.close();
    EXPECT_EQ(mining.rig.verdict(0).outcome, Outcome::rejected);
    const Wire again = serve_stratum1(mining.port.accept(), 2);
    EXPECT_EQ(mining.rig.job(1)->id, "2");
}

TEST(Quirk, ThePrefixIsPresentOrMissing) {
    Conversation talk(Protocol::ethereum_stratum1);
    talk.log_in("0xA2EE").hear(
        says::call("mining.notify", fmt::format(R"(["1","0X{}","0x{}"])", says::zeros(), says::header(1))));
    EXPECT_EQ(talk.submit(talk.job().nonces.prefix).at("params").at(2), "000000000000");
    for (const Protocol protocol : {Protocol::eth_proxy, Protocol::stratum, Protocol::kawpow}) {
        const json::array params = with_open_share(protocol).last_request().at("params").as_array();
        for (size_t i = params.size() - 3; i < params.size(); ++i) EXPECT_TRUE(params[i].as_string().starts_with("0x"));
    }
}

TEST(Quirk, UpperCaseOrShortHexIsRefused) {
    Conversation talk(Protocol::eth_proxy);
    talk.log_in().hear(fmt::format(R"({{"result":["{}","{}","FF"]}})", "0" + std::string(63, 'A'), says::zeros()));
    const json::value params = talk.submit(0xab).at("params");
    EXPECT_EQ(params.at(0), "0x00000000000000ab");
    EXPECT_EQ(params.at(1).as_string(), "0x0" + std::string(63, 'a'));
    EXPECT_EQ(with_open_share(Protocol::cryptonote).last_request().at("params").at("nonce"), "ab000000");
}

TEST(Quirk, ShortAndLongTargetsAreNumbers) {
    const std::string digits = "112e0be826d694b2e62d01511f12a6061fbaec8bc02357593e70e52ba";
    for (const char* zeros : {"", "0", "0000000", "000000000"}) {
        Conversation talk(Protocol::kawpow);
        talk.log_in().hear(says::kawpow_job(zeros + digits));
        EXPECT_EQ(talk.job().target, Target::from_difficulty(4'000'000'000));
    }
}

TEST(Quirk, AnExtranonceOfOddLength) {
    Conversation talk(Protocol::kawpow);
    talk.log_in("abc").hear(says::kawpow_job("ff"));
    EXPECT_EQ(talk.job().nonces, (NonceSpace{0xabc0'0000'0000'0000, 52}));
}

TEST(Quirk, TheFirstExtranonceIsOnlyInTheSubscribeResult) {
    EXPECT_EQ(with_open_share().job().nonces, (NonceSpace{0xa2ee'0000'0000'0000, 48}));
}

TEST(Quirk, TinyAndHugeDifficulties) {
    Conversation talk = with_open_share();
    for (const auto& [difficulty, boundary] :
         {std::pair{"9.5367431640625e-7", "ffff" + std::string(57, '0')}, {"1048576", "ffff" + std::string(47, '0')}}) {
        talk.hear(says::call("mining.set_difficulty", fmt::format("[{}]", difficulty)));
        talk.hear(says::stratum1_job(2));
        EXPECT_EQ(talk.job().target, Target::from_hex(boundary));
    }
}

TEST(Quirk, AJobBeforeTheAuthoriseReply) {
    Port port;
    Rig rig(test_pool("kawpow", port.address()));
    Wire wire = port.accept();
    wire.reply(wire.expect("mining.subscribe"), R"([null,"5c1e"])");
    const json::value login = wire.expect("mining.authorize");
    wire.say(says::kawpow_job("ff"));
    rig.submit(rig.job(0));
    // The answer to a ping would come behind the share, had that been sent.
    wire.say(R"({"id":9,"method":"mining.ping"})");
    EXPECT_EQ(wire.hear().at("result"), "pong");
    wire.reply(login, "true");
    wire.reply(wire.expect("mining.submit"), "true");
    EXPECT_EQ(rig.verdict(0).outcome, Outcome::accepted);
}

TEST(Quirk, SeveralJobsInOneRead) {
    Mining mining;
    mining.wire.say(says::stratum1_job(2) + '\n' + says::call("mining.set_difficulty", "[8]") + "\r\n\n" +
                    says::stratum1_job(3, false));
    const JobPtr job = mining.rig.job(1);
    EXPECT_EQ(job->id, "3");
    EXPECT_EQ(job->target, Target::from_stratum_difficulty(8));
    EXPECT_TRUE(job->clean) << "the job that was skipped made the first worthless";
}

TEST(Quirk, TheSameJobAgain) {
    Mining mining;
    mining.wire.say(says::stratum1_job(1));
    mining.wire.say(says::call("client.show_message", R"(["so far"])"));
    ASSERT_TRUE(mining.rig.gets_note("so far"));
    mining.wire.say(says::call("mining.set_difficulty", "[8]"));
    mining.wire.say(says::stratum1_job(1));
    const JobPtr job = mining.rig.job(1);
    EXPECT_EQ(job->target, Target::from_stratum_difficulty(8)) << "an exact repeat is no news";
    // The engine keeps its nonce counter by these two.
    EXPECT_EQ(job->work, mining.first_job->work);
    EXPECT_EQ(job->nonces, mining.first_job->nonces);
    mining.rig.submit(mining.first_job);
    mining.wire.reply(mining.wire.expect("mining.submit"), "true");
    EXPECT_FALSE(mining.rig.verdict(0).stale);
}

TEST(Quirk, SharesAreJudgedAtThePresentDifficulty) {
    Mining mining;
    mining.wire.say(says::call("mining.set_difficulty", "[8]"));
    mining.rig.submit(mining.first_job, 1);
    mining.rig.submit(mining.first_job, 2);
    refuse_next(mining.wire, "mining.submit", "Low difficulty share");
    mining.wire.reply(mining.wire.expect("mining.submit"), "true");
    EXPECT_EQ(mining.rig.verdict(0).outcome, Outcome::rejected);
    EXPECT_EQ(mining.rig.verdict(1).outcome, Outcome::accepted);
    EXPECT_THAT(mining.rig.news().failures, IsEmpty());
}

TEST(Quirk, JobsAreNeverPushed) {
    Conversation talk = with_open_share(Protocol::eth_proxy);
    EXPECT_EQ(talk.dialect->heartbeat_interval(), 10s);
    talk.take(talk.dialect->heartbeat());
    EXPECT_EQ(talk.last_request().at("method"), "eth_getWork");
    talk.hear(says::eth_proxy_job(2, "4"));
    EXPECT_EQ(talk.job().id, says::header(2));
}

TEST(Quirk, StaleShares) {
    Mining mining;
    std::vector<JobPtr> jobs{mining.first_job};
    for (const int mark : {2, 3, 4}) {
        mining.wire.say(says::stratum1_job(mark, mark != 4));
        jobs.push_back(mining.rig.job(jobs.size()));
    }
    for (const JobPtr& job : jobs) mining.rig.submit(job);
    for (const char* id : {"2", "3", "4"}) {
        const json::value request = mining.wire.expect("mining.submit");
        EXPECT_EQ(request.at("params").at(1), id);
        mining.wire.reply(request, "true");
    }
    const auto fate = [&](size_t index) {
        return std::pair(mining.rig.verdict(index).outcome, mining.rig.verdict(index).stale);
    };
    EXPECT_EQ(fate(0), std::pair(Outcome::dropped, true));
    EXPECT_EQ(fate(1), std::pair(Outcome::accepted, true));
    EXPECT_EQ(fate(2), std::pair(Outcome::accepted, false)) << "job 4 was not clean";
    EXPECT_EQ(fate(3), std::pair(Outcome::accepted, false));
}

TEST(Quirk, ASubmitGetsNoAnswer) {
    Mining mining([](ClientSettings& settings) { settings.timeouts.response = 1500ms; });
    mining.rig.submit(mining.first_job, 1);
    const json::value unanswered = mining.wire.expect("mining.submit");
    mining.wire.say(says::stratum1_job(2));
    EXPECT_EQ(mining.rig.verdict(0).outcome, Outcome::unanswered);

    mining.wire.reply(unanswered, "true");
    mining.rig.submit(mining.rig.job(1), 2);
    const json::value next = mining.wire.expect("mining.submit");
    EXPECT_EQ(next.at("params").at(2), "000000000002") << "the first is never sent again";
    mining.wire.reply(next, "true");
    EXPECT_EQ(mining.rig.verdict(1).share.nonce & 0xff, 2U) << "nor does its late answer count";
}

TEST(Quirk, KeepalivedGetsNoAnswer) {
    Port port;
    ClientSettings settings = test_settings({test_pool("cn/0", port.address())});
    settings.pools[0].keep_alive = 10ms;
    settings.timeouts.response = 20ms;
    Rig rig(settings);
    Wire wire = serve_cryptonote(port.accept());
    for (int i = 0; i < 10; ++i) EXPECT_EQ(wire.expect("keepalived").at("params").at("id"), "c41");
    EXPECT_THAT(rig.news().failures, IsEmpty());
}

TEST(Quirk, IdleLimits) {
    Conversation talk(Protocol::cryptonote);
    talk.answer(R"("result":)" + says::cryptonote_login(R"("keepalive")"));
    EXPECT_EQ(talk.dialect->heartbeat_interval(), 60s);
    EXPECT_EQ(Conversation(Protocol::cryptonote).log_in().dialect->heartbeat_interval(), std::nullopt);

    // The client's socket is the one among this process's whose peer is the mock pool.
    const Mining mining;
    int keeps_alive = 0;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
        const int descriptor = std::stoi(entry.path().filename());
        sockaddr_in peer{};
        socklen_t size = sizeof peer;
        if (getpeername(descriptor, reinterpret_cast<sockaddr*>(&peer), &size) != 0) continue;
        size = sizeof keeps_alive;
        if (ntohs(peer.sin_port) == mining.port.address().port)
            getsockopt(descriptor, SOL_SOCKET, SO_KEEPALIVE, &keeps_alive, &size);
    }
    EXPECT_EQ(keeps_alive, 1);
}

TEST(Quirk, APoolGoesQuiet) {
    Mining mining([](ClientSettings& settings) { settings.timeouts.job = 50ms; });
    EXPECT_THAT(mining.rig.failure(0).reason, HasSubstr("no new job within 0.05 s"));
    EXPECT_EQ(mining.rig.news().losses, 1U);
    mining.port.accept().expect("mining.subscribe");
}

TEST(Quirk, UnknownMethodsArePunished) {
    for (const Protocol protocol : {Protocol::ethereum_stratum1, Protocol::kawpow, Protocol::cryptonote})
        EXPECT_THAT(with_open_share(protocol).dialect->report_hashrate(1000), IsEmpty());

    for (const bool reports : {false, true}) {
        Port port;
        ClientSettings settings = test_settings({test_pool("ethash", port.address(), Protocol::eth_proxy)});
        settings.pools[0].report_hashrate = reports;
        settings.hashrate_interval = 1s;
        test::FakeClock clock;
        Rig rig(settings);
        rig.client().set_hashrate(1e8);
        Wire wire = serve_eth_proxy(port.accept());
        rig.job(0);
        EXPECT_TRUE(clock.runs_until(100ms, [&] { return clock.elapsed() > 3 * settings.hashrate_interval; }));
        if (reports) {
            EXPECT_EQ(wire.expect("eth_submitHashrate").at("params").at(0), "0x5f5e100");
        } else {
            rig.client().stop();
            EXPECT_EQ(wire.read_to_end(), "");
        }
    }
}

TEST(Quirk, TheServerForgetsTheLogin) {
    Port port;
    Rig rig(test_pool("cn/0", port.address()));
    Wire wire = serve_cryptonote(port.accept());
    rig.submit(rig.job(0));
    refuse_next(wire, "submit", "Unauthenticated");
    EXPECT_EQ(wire.read_to_end(), "") << "no second login on the same connection";
    const Wire again = serve_cryptonote(port.accept(), 2);
    EXPECT_EQ(rig.job(1)->id, "2");
    EXPECT_EQ(rig.verdict(0).outcome, Outcome::rejected);
}

TEST(Quirk, ReconnectIsFollowedToTheSameHostOnly) {
    Port elsewhere("127.0.0.2");
    Port same_host;
    const auto reconnect = [](const Port& port, std::string_view quote) {
        return says::call("client.reconnect",
                          fmt::format(R"(["{}",{}{}{},0])", port.address().host, quote, port.address().port, quote));
    };
    Mining mining;
    mining.wire.say(reconnect(elsewhere, ""));
    EXPECT_TRUE(mining.rig.gets_note("another host"));
    mining.wire.say(reconnect(same_host, "\""));
    Wire moved = serve_stratum1(same_host.accept(), 2);
    EXPECT_EQ(mining.rig.connection(1).address, same_host.address());
    EXPECT_FALSE(elsewhere.has_caller());
    moved.close();
    mining.port.accept().expect("mining.subscribe");

    Mining trusting([](ClientSettings& settings) { settings.follow_redirects_anywhere = true; });
    trusting.wire.say(reconnect(elsewhere, ""));
    elsewhere.accept().expect("mining.subscribe");
}

TEST(Quirk, TheServersOwnRequests) {
    Conversation talk = with_open_share();
    talk.hear(R"({"id":70,"method":"client.get_version"})");
    EXPECT_EQ(talk.sent.back().body, R"({"id":70,"result":"miner/1.0.0","error":null})");
    talk.hear(R"({"id":71,"method":"client.show_message","params":["\u001b[2Jhello\n"]})");
    EXPECT_THAT(talk.notes, ElementsAre(R"(the pool says: \x1b[2Jhello\x0a)"));
    EXPECT_EQ(talk.last_request().at("id"), 71);

    const size_t sent = talk.sent.size();
    talk.hear(says::call("mining.ping", "[]"));
    talk.hear(says::call("mining.unheard_of", "[]"));
    EXPECT_EQ(talk.sent.size(), sent);
    EXPECT_THAT(talk.hangups, IsEmpty());
}

}  // namespace
}  // namespace adit::pool
