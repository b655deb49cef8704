#include <filesystem>
#include <fstream>

#include <fmt/core.h>

#include "pool/mock_nodes.hpp"
#include "pool/rig.hpp"
#include "pool/secret.hpp"

namespace adit::pool {
namespace {

using State = MockNode::State;
using testing::AllOf;
using testing::Contains;

constexpr u64 first_height = 13'000;

JobPtr job_at(const Rig& rig, u64 height) {
    for (size_t index = 0;; ++index)
        if (JobPtr job = rig.job(index); job->work.height == height) return job;
}

Share solution(MockNode& node, const JobPtr& job, u64 first_nonce = 0x0102'0304) {
    const auto [nonce, digest] = node.solve(job->work, job->target, first_nonce);
    return {job, nonce, digest};
}

class EveryNode : public testing::TestWithParam<Chain> {
protected:
    MockNode node{GetParam()};
};

std::string chain_name(const testing::TestParamInfo<Chain>& info) {
    return std::array{"Ravencoin", "Evrmore", "Firo", "Conceal", "Ryo", "Ergo", "IronFish"}.at(info.index);
}

INSTANTIATE_TEST_SUITE_P(, EveryNode,
                         testing::Values(Chain::ravencoin, Chain::evrmore, Chain::firo, Chain::conceal, Chain::ryo,
                                         Chain::ergo, Chain::iron_fish),
                         chain_name);

TEST_P(EveryNode, TakesThreeBlocksAndNamesItsPayee) {
    Rig rig(node.pool());
    for (size_t i = 0; i < 3; ++i) {
        const Share share = solution(node, job_at(rig, first_height + i), 0x0102'0304 << i);
        rig.client().submit(share);
        EXPECT_TRUE(rig.verdict(i).is_block) << rig.all_text();
        EXPECT_EQ(node.state().blocks.at(first_height + i).nonce, share.nonce);
    }
    EXPECT_EQ(rig.connection(0).payee, node.payee());
    EXPECT_TRUE(rig.connection(0).is_solo);
    EXPECT_EQ(rig.all_text(), "\n\n\n");
}

TEST_P(EveryNode, ABlockThatCameTooLateIsNotFound) {
    PoolSettings pool = node.pool();
    pool.poll_interval = 1h;
    Rig rig(pool);
    const Share share = solution(node, rig.job(0));
    node.change([](State& state) { ++state.height; });
    rig.client().submit(share);
    const Verdict verdict = rig.verdict(0);
    EXPECT_TRUE(verdict.outcome == Outcome::rejected && verdict.stale && !verdict.is_block) << verdict.reason;
}

TEST_P(EveryNode, ItsYesIsNotEnough) {
    node.change([](State& state) { state.discards_blocks = true; });
    ClientSettings settings = test_settings({node.pool()});
    settings.timeouts.response = 200ms;
    Rig rig(settings);
    rig.client().submit(solution(node, rig.job(0)));
    const Verdict verdict = rig.verdict(0);
    EXPECT_TRUE(verdict.outcome == Outcome::unanswered && !verdict.is_block) << verdict.reason;
}

TEST_P(EveryNode, ABlockWaitsForItsReturnAndThenGoesBeforeAnyPoll) {
    Rig rig(node.pool());
    const Share share = solution(node, rig.job(0));
    node.change([](State& state) { state.is_away = true; });
    rig.failure(1);
    rig.client().submit(share);
    ASSERT_TRUE(rig.gets_note("sent again"));
    node.change([](State& state) {
        state.is_away = false;
        state.calls.clear();
        ++state.mempool;
    });
    EXPECT_TRUE(rig.verdict(0).is_block) << rig.all_text();
    EXPECT_EQ(node.state().calls.at(0), "submit");
    job_at(rig, first_height + 1);
}

TEST_P(EveryNode, ABlockWhoseAnswerIsLostStillCounts) {
    node.change([](State& state) { state.loses_next_answer = true; });
    Rig rig(node.pool());
    rig.client().submit(solution(node, rig.job(0)));
    EXPECT_TRUE(rig.verdict(0).is_block) << rig.all_text();
}

TEST_P(EveryNode, IsWaitedForWhileItCatchesUp) {
    node.change([](State& state) { state.is_catching_up = true; });
    Rig rig(node.pool());
    ASSERT_TRUE(rig.gets_note("caught up")) << rig.all_text();
    node.change([](State& state) { state.is_catching_up = false; });
    rig.job(0);
    EXPECT_THAT(rig.news().failures, IsEmpty());
}

TEST_P(EveryNode, WithNobodyToPayGetsTheMendNamed) {
    constexpr std::array mends{"-miningaddress=", "-miningaddress=", "with -u",      "with -u",
                               "with -u",         "miningPubKeyHex", "wallet:create"};
    node.change([](State& state) { state.has_payee = false; });
    const Rig rig(node.pool());
    EXPECT_TRUE(eventually(
        [&] { return rig.all_text().find(mends.at(static_cast<size_t>(GetParam()))) != std::string::npos; }));
    EXPECT_THAT(rig.news().jobs, IsEmpty());
}

TEST(Node, OfManySolutionsForAHeightOneIsSentAndEachHasAVerdict) {
    MockNode node(Chain::ravencoin);
    Rig rig(node.pool());
    const Share share = solution(node, rig.job(0));
    u64 wrong = 0;
    while (solution(node, share.job, wrong).nonce == wrong) ++wrong;
    rig.submit(share.job, wrong);
    const Share second = solution(node, share.job, share.nonce + 1);
    for (int i = 0; i < 20; ++i) rig.client().submit(i == 0 ? share : second);
    rig.verdict(20);
    EXPECT_EQ(std::ranges::count(rig.news().verdicts, true, &Verdict::is_block), 1);
    EXPECT_EQ(std::ranges::count(node.state().calls, "submit"), 2) << "a wrong one, and then the block";
}

TEST(Node, ABlockReachesItWhileABackupIsMined) {
    MockNode node(Chain::ergo);
    MockNode backup(Chain::conceal);
    Rig rig(test_settings({node.pool(), backup.pool()}));
    const Share share = solution(node, rig.job(0));
    node.change([](State& state) { state.is_away = true; });
    ASSERT_EQ(rig.connection(1).index, 1U);
    rig.client().submit(share);
    ASSERT_TRUE(rig.gets_note("sent again"));
    node.change([](State& state) { state.is_away = false; });
    rig.client().stop();
    EXPECT_TRUE(rig.verdict(0).is_block) << "stopping waits for it";
}

TEST(Node, OneThatStaysAwayIsGivenUpInTheEnd) {
    MockNode node(Chain::conceal);
    ClientSettings settings = test_settings({node.pool()});
    settings.timeouts.response = 50ms;
    Rig rig(settings);
    const Share share = solution(node, rig.job(0));
    node.change([](State& state) { state.is_away = true; });
    rig.client().submit(share);
    EXPECT_THAT(rig.verdict(0).reason, HasSubstr("stayed away"));
    EXPECT_GE(rig.verdict(0).latency, 15 * 50ms);
}

TEST(Node, ATemplateOfMegabytesIsMined) {
    for (const auto& [chain, bytes] : {std::pair{Chain::ravencoin, 2'000'000}, {Chain::iron_fish, 500'000}}) {
        MockNode node(chain);
        node.change([size = bytes](State& state) { state.transaction_bytes = size; });
        PoolSettings pool = node.pool();
        pool.poll_interval = 1h;
        Rig rig(pool);
        rig.client().submit(solution(node, rig.job(0)));
        EXPECT_TRUE(rig.verdict(0).is_block);
    }
    Port port;
    const Rig rig(test_pool("kawpow", port.address(), Protocol::getwork));
    Wire wire = port.accept();
    wire.read_until("]}");
    wire.write("HTTP/1.1 200 OK\r\nContent-Length: 70000000\r\n\r\n");
    EXPECT_THAT(rig.failure(0).reason, HasSubstr("past the limit of 64 MiB"));
}

TEST(Node, AWrongLoginIsNamedAndNotShown) {
    for (const Chain chain : {Chain::ravencoin, Chain::ryo}) {
        const MockNode node(chain);
        PoolSettings pool = node.pool();
        pool.rpc_login->password = "hunter3";
        EXPECT_THAT(Rig(pool).failure(0).reason, AllOf(HasSubstr("refuses the RPC login"), Not(HasSubstr("hunter"))));
        EXPECT_EQ(hide_secrets("hunter3, Basic cmlnOmh1bnRlcjM=", pool), "***, ***");
        pool.rpc_login.reset();
        EXPECT_THAT(Rig(pool).failure(0).reason, HasSubstr("http://USER:PASS@"));
    }
}

TEST(Node, TheCookieIsReadAnewAndNoOtherFileIsSent) {
    MockNode node(Chain::ravencoin);
    const std::string cookie = fmt::format("{}adit-cookie-{}", testing::TempDir(), node.pool().address.port);
    std::ofstream(cookie) << "__cookie__:hunter2\r\n";
    PoolSettings pool = node.pool();
    pool.rpc_login.reset();
    pool.rpc_cookie = cookie;
    Rig rig(pool);
    rig.job(0);
    std::ofstream(cookie) << "root:hunter3";
    EXPECT_TRUE(eventually([&] { return rig.all_text().find("is no cookie file") != std::string::npos; }));
    node.change([](State& state) {
        state.password = "hunter4";
        ++state.height;
    });
    std::ofstream(cookie) << "__cookie__:hunter4";
    rig.client().submit(solution(node, job_at(rig, first_height + 1)));
    EXPECT_TRUE(rig.verdict(0).is_block);
    EXPECT_THAT(rig.all_text(), Not(HasSubstr("hunter")));
    std::filesystem::remove(cookie);
    EXPECT_THAT(Rig(pool).failure(0).reason, HasSubstr("cannot read the cookie file"));
}

TEST(Ravencoin, ALongPollBringsEachBlockUnlessItWouldCrowdTheNode) {
    MockNode node(Chain::ravencoin);
    PoolSettings pool = node.pool();
    pool.poll_interval = 1h;
    {
        const Rig rig(pool);
        for (const u64 height : {first_height, first_height + 1, first_height + 2}) {
            job_at(rig, height);
            node.change([](State& state) { ++state.height; });
        }
        job_at(rig, first_height + 3);
    }
    MockNode crowded(Chain::ravencoin);
    crowded.change([](State& state) { state.other_long_polls = 2; });
    const Rig rig(crowded.pool());
    ASSERT_TRUE(eventually([&] { return crowded.state().calls.size() > 3; }));
    EXPECT_THAT(crowded.state().calls, Not(Contains("long poll")));
}

PoolSettings without_address(const MockNode& node) {
    PoolSettings pool = node.pool();
    pool.user.clear();
    return pool;
}

TEST(Ravencoin, ANewHeaderIsCleanOnlyIfTheOldOneIsVoid) {
    MockNode node(Chain::ravencoin);
    Rig rig(without_address(node));
    const Share share = solution(node, rig.job(0));
    EXPECT_TRUE(rig.gets_note("with -u too"));
    node.change([](State& state) { state.time += 30; });
    EXPECT_FALSE(rig.job(1)->clean);
    node.change([](State& state) { ++state.mempool; });
    EXPECT_TRUE(rig.job(2)->clean);
    rig.client().submit(share);
    EXPECT_THAT(rig.verdict(0).reason, HasSubstr("forgotten that header"));
}

void add_transaction(State& state) {
    ++state.mempool;
    ++state.transactions;
    state.calls.clear();
}

TEST(Ravencoin, WithoutAnAddressOurOwnPollsLoseNoBlock) {
    for (const Chain chain : {Chain::ravencoin, Chain::evrmore}) {
        MockNode node(chain);
        node.change([](State& state) { state.has_waiting_transaction = true; });
        Rig rig(without_address(node));
        for (size_t i = 0; i < 2; ++i) {
            const Share share = solution(node, job_at(rig, first_height + i));
            node.change([](State& state) { state.calls.clear(); });
            ASSERT_TRUE(eventually([&] { return node.state().calls.size() > 3; }));
            node.change(add_transaction);
            ASSERT_TRUE(eventually([&] { return node.state().calls.size() > 3; }));
            rig.client().submit(share);
            EXPECT_TRUE(rig.verdict(i).is_block) << rig.all_text();
        }
    }
}

TEST(Ravencoin, WithoutAnAddressAHeaderThatAnotherCallerHasVoidedIsLeft) {
    MockNode node(Chain::ravencoin);
    node.change([](State& state) { state.has_waiting_transaction = state.has_other_caller = true; });
    const Rig rig(without_address(node));
    rig.job(0);
    node.change(add_transaction);
    EXPECT_TRUE(rig.job(1)->clean);
}

TEST(Ravencoin, WithoutAnAddressALongPollStillBringsEachBlock) {
    for (const bool has_minor_calls : {true, false}) {
        MockNode node(Chain::ravencoin);
        node.change([=](State& state) { state.has_minor_calls = has_minor_calls; });
        PoolSettings pool = without_address(node);
        pool.poll_interval = 1h;
        const Rig rig(pool);
        for (const u64 height : {first_height, first_height + 1}) {
            job_at(rig, height);
            node.change([](State& state) { ++state.height; });
        }
        job_at(rig, first_height + 2);
        EXPECT_EQ(std::ranges::count(node.state().calls, "long poll") == 0, has_minor_calls);
    }
}

TEST(Ravencoin, AHeaderIsSparedForFourMinutesAndOnlyWhileTheNodeHasIt) {
    const auto polls_until_request = [](std::string_view facts) {
        PoolSettings pool = test_pool("kawpow");
        pool.user.clear();
        pool.poll_interval = 1s;
        Conversation talk(Protocol::ravencoin_node, pool);
        talk.answer(fmt::format(R"("result":{{"pprpcheader":"{}","longpollid":"a","height":8,"target":"ff"}})",
                                says::header(1)));
        int polls = 0;
        do {
            talk.take(talk.dialect->heartbeat());
            if (talk.last_request().at("method") == "getmininginfo") talk.answer(facts);
        } while (++polls < 1000 && talk.last_request().at("method") != "getblocktemplate");
        return polls;
    };
    const auto facts = [](int blocks, int weight, int in_template, int in_pool) {
        return fmt::format(R"("result":{{"blocks":{},"currentblockweight":{},"currentblocktx":{},"pooledtx":{}}})",
                           blocks, weight, in_template, in_pool);
    };
    EXPECT_EQ(polls_until_request(facts(7, 4000, 0, 2)), 240);
    EXPECT_EQ(polls_until_request(facts(7, 4000, 0, 0)), 1) << "no transaction waits";
    EXPECT_EQ(polls_until_request(facts(8, 4000, 0, 2)), 1) << "a new block";
    EXPECT_EQ(polls_until_request(facts(7, 4900, 1, 2)), 1) << "another caller's template";
    EXPECT_EQ(polls_until_request(facts(7, 0, 0, 2)), 1) << "a restart";
    EXPECT_EQ(polls_until_request(R"("error":{"code":-32601,"message":"Method not found"})"), 1);
}

TEST(Ravencoin, AndItsKinGetTheWholeBlockOfAHeaderThatTheyHaveForgotten) {
    for (const Chain chain : {Chain::ravencoin, Chain::evrmore, Chain::firo}) {
        MockNode node(chain);
        Rig rig(node.pool());
        const Share share = solution(node, rig.job(0));
        node.change([](State& state) { ++state.mempool; });
        rig.job(1);
        rig.client().submit(share);
        EXPECT_TRUE(rig.verdict(0).is_block) << rig.all_text();
        EXPECT_EQ(std::ranges::count(node.state().calls, "submit"), 2);
    }
}

TEST(Ravencoin, ABlockThatItStoresAsItShutsDownIsFoundAfterTheRestart) {
    MockNode node(Chain::ravencoin);
    Rig rig(node.pool());
    const Share share = solution(node, rig.job(0));
    node.change([](State& state) { state.is_shutting_down = true; });
    rig.client().submit(share);
    ASSERT_TRUE(rig.gets_note("sent again"));
    node.change([](State& state) { state.is_away = false; });
    EXPECT_TRUE(rig.verdict(0).is_block) << rig.all_text();
}

TEST(Ravencoin, APayeeThatIsNotProvenIsNotClaimed) {
    MockNode node(Chain::ravencoin);
    node.change([](State& state) { state.serves_stranger_first = true; });
    const Rig rig(node.pool());
    EXPECT_EQ(rig.connection(0).payee, "the node's -miningaddress");
    EXPECT_TRUE(rig.gets_note("not shown to be MadeUpPayee"));
}

TEST(Ravencoin, TheEpochTellsItsRelativesApart) {
    for (const auto& [name, epoch_length] :
         {std::pair{"kawpow", 7'500U}, {"evrprogpow", 12'000U}, {"meowpow", 7'500U}, {"meraki", 27'500U}}) {
        const u64 height = find_algorithm(name).todays_height;
        const auto refusals = [height, epoch = height / epoch_length](std::string_view algorithm) {
            PoolSettings pool = test_pool(algorithm);
            pool.user.clear();
            Conversation talk(Protocol::ravencoin_node, pool);
            talk.answer(fmt::format(R"("result":{{"pprpcheader":"{}","pprpcepoch":{},"height":{},"target":"ff"}})",
                                    says::header(1), epoch, height));
            EXPECT_EQ(talk.tickets.size() + talk.refusals.size(), 1U);
            return talk.refusals;
        };
        EXPECT_THAT(refusals(name), IsEmpty());
        EXPECT_THAT(refusals(epoch_length == 7'500 ? "meraki" : "kawpow"),
                    ElementsAre(HasSubstr(std::string("-a ") + name)));
    }
}

TEST(Firo, AHeaderThatPaysAnotherCallerIsNeverMined) {
    MockNode node(Chain::firo);
    Rig rig(node.pool());
    const JobPtr ours = rig.job(0);
    node.change([](State& state) {
        state.serves_stranger_first = true;
        state.time += 30;
        state.calls.clear();
    });
    ASSERT_TRUE(eventually([&] { return node.state().calls.size() > 3; }));
    EXPECT_EQ(rig.news().losses, 0U) << "the older header is still good";
    node.change([](State& state) { ++state.height; });
    ASSERT_TRUE(rig.gets_note("not shown to pay"));
    EXPECT_THAT(rig.news().jobs, ElementsAre(ours));
    node.change([](State& state) {
        state.serves_stranger_first = false;
        state.time += 30;
    });
    EXPECT_EQ(rig.job(1)->work.height, first_height + 1);
}

TEST(Firo, ThePayeeIsProvenForAnyNumberOfTransactionsAndAnyAgeOfTheHeader) {
    MockNode node(Chain::firo);
    for (u64 count = 0; count < 10; ++count) {
        node.change([&](State& state) { state.transactions = state.mempool = count; });
        const std::string id = Rig(node.pool()).job(0)->id;
        node.change([&](State& state) { state.time += 3 * count + 2; });
        EXPECT_EQ(Rig(node.pool()).job(0)->id, id);
    }
}

/// Plays a stratum port that hangs up on the first copy of a solution.
void expect_second_copy(const PoolSettings& pool, Port& port, const std::function<Wire()>& serve_login,
                        const std::string& job, std::string_view method, bool is_solo, std::string_view payee) {
    ClientSettings settings = test_settings({pool});
    settings.retry_pause = 1h;
    Rig rig(settings);
    Wire wire = serve_login();
    wire.say(job);
    rig.submit(rig.job(0));
    const json::value first = wire.expect(method);
    wire.close();
    wire = serve_login();
    const json::value second = wire.expect(method);
    EXPECT_EQ(second.at("params"), first.at("params"));
    wire.reply(second, is_solo ? "[true]" : "true");
    EXPECT_TRUE(rig.verdict(0).outcome == Outcome::accepted && !rig.verdict(0).is_block);
    EXPECT_EQ(rig.connection(0).is_solo, is_solo);
    EXPECT_EQ(rig.connection(0).payee, payee);
    EXPECT_FALSE(port.has_caller());
}

TEST(StratumPort, ConfluxsGetsALostSolutionAgain) {
    Port port;
    PoolSettings pool = test_pool("octopus", port.address(), Protocol::daemon);
    pool.user.clear();
    const auto serve_login = [&] {
        Wire wire = port.accept();
        wire.reply(wire.expect("mining.subscribe"), "true");
        return wire;
    };
    expect_second_copy(pool, port, serve_login,
                       says::call("mining.notify", fmt::format(R"(["0x{0}","5","0x{0}","0xff"])", says::header(1))),
                       "mining.submit", true, "the node's own address");
}

TEST(StratumPort, AndSoDoesZanos) {
    Port port;
    const auto serve_login = [&] {
        Wire wire = port.accept();
        wire.reply(wire.expect("eth_submitLogin"), "true");
        return wire;
    };
    const auto serve = [&, is_first = true]() mutable {
        Wire wire = serve_login();
        if (std::exchange(is_first, false)) wire.expect("eth_getWork");
        return wire;
    };
    expect_second_copy(test_pool("progpowz", port.address(), Protocol::daemon), port, serve,
                       fmt::format(R"({{"result":["0x{}","0x{}","0xff","0x05"]}})", says::header(1), says::zeros()),
                       "eth_submitWork", false, "wallet");
}

}  // namespace
}  // namespace adit::pool
