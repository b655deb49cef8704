// The bridge between mock nodes and adit's own client.

#include <set>

#include <fmt/core.h>

#include "pool/mock_nodes.hpp"
#include "pool/rig.hpp"
#include "server/server.hpp"
#include "support/fake_clock.hpp"

namespace adit::server {
namespace {

using namespace std::chrono_literals;
using pool::Chain;
using pool::MockNode;
using test::eventually;
using testing::HasSubstr;

constexpr u64 start_height = 13'000;

class Bridged final : Listener {
public:
    explicit Bridged(MockNode& node, u64 difficulty = 1) : node_(node.pool()) {
        server.emplace(Settings{.listen = {"127.0.0.1", 0},
                                .algorithm = node_.algorithm->fixed(),
                                .difficulty = difficulty,
                                .threads = 2,
                                .nodes = pool::test_settings({node_})},
                       verifier_, static_cast<Listener&>(*this));
    }
    ~Bridged() override { server.reset(); }

    pool::PoolSettings as_pool(std::string worker = "rig") const {
        return {
            .address = server->address(), .algorithm = node_.algorithm, .user = "farm", .worker = std::move(worker)};
    }

    std::atomic<u64> blocks = 0;
    std::atomic<u64> losses = 0;
    std::optional<Server> server;

private:
    void on_solution(const Miner&, const pool::Verdict& verdict) override { blocks += verdict.is_block ? 1 : 0; }
    void on_work_lost() override { ++losses; }

    pool::PoolSettings node_;
    CacheStore caches_;
    cpu::Verifier verifier_{caches_};
};

/// Iron Fish's jobs do not name their height, so this goes by their order.
JobPtr next_job(const pool::Rig& rig, const JobPtr& last) {
    eventually([&] { return rig.job(0) && rig.news().jobs.back() != last; });
    return rig.news().jobs.back();
}

Target block_target(const MockNode& node) {
    return Target::from_cryptonote_difficulty(node.state().difficulty);
}

Share block_of(MockNode& node, const JobPtr& job) {
    const auto [nonce, digest] = node.solve(job->work, block_target(node), job->nonces.prefix);
    return {job, nonce, digest};
}

Share mere_share_of(MockNode& node, const JobPtr& job) {
    for (u64 from = job->nonces.prefix;;) {
        const auto [nonce, digest] = node.solve(job->work, job->target, from);
        if (!job->work.algorithm->meets(digest.hash, block_target(node))) return {job, nonce, digest};
        from = nonce + 1;
    }
}

class EveryBridge : public testing::TestWithParam<Chain> {
protected:
    MockNode node{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(, EveryBridge,
                         testing::Values(Chain::ravencoin, Chain::evrmore, Chain::firo, Chain::conceal, Chain::ryo,
                                         Chain::ergo, Chain::iron_fish));

TEST_P(EveryBridge, KeepsSharesAndPassesBlocksOn) {
    Bridged bridge(node);
    pool::Rig one(bridge.as_pool("one"));
    JobPtr job = one.job(0);
    pool::Rig two(bridge.as_pool("two"));
    EXPECT_TRUE(job->nonces != two.job(0)->nonces || job->work.input != two.job(0)->work.input);

    one.client().submit(mere_share_of(node, job));
    EXPECT_EQ(one.verdict(0).outcome, pool::Outcome::accepted) << one.all_text();
    two.client().submit(block_of(node, two.job(0)));
    EXPECT_EQ(two.verdict(0).outcome, pool::Outcome::accepted) << two.all_text();
    job = next_job(one, job);
    one.client().submit(block_of(node, job));
    ASSERT_TRUE(eventually([&] { return bridge.blocks == 2; }));
    EXPECT_EQ(node.state().height, start_height + 2);
    EXPECT_EQ(std::ranges::count(node.state().calls, "submit"), 2);

    const std::vector<Worker> workers = bridge.server->workers();
    ASSERT_EQ(workers.size(), 2U);
    EXPECT_EQ(workers[0].name + ' ' + workers[1].name, "farm.one farm.two");
    EXPECT_TRUE(workers[0].blocks == 1 && workers[1].blocks == 1 && workers[0].hashes_per_second > 0);
}

TEST_P(EveryBridge, RigsStayThroughARestartOfTheNodeAndTheirBlockArrives) {
    Bridged bridge(node);
    pool::Rig rig(bridge.as_pool());
    const JobPtr job = rig.job(0);
    node.change([](MockNode::State& state) { state.is_away = true; });
    ASSERT_TRUE(eventually([&] { return bridge.losses > 0; }));
    rig.client().submit(block_of(node, job));
    EXPECT_EQ(rig.verdict(0).outcome, pool::Outcome::accepted);
    node.change([](MockNode::State& state) { state.is_away = false; });
    ASSERT_TRUE(eventually([&] { return bridge.blocks == 1; }));
    EXPECT_NE(next_job(rig, job), job);
    EXPECT_TRUE(rig.news().failures.empty() && rig.news().connections.size() == 1) << rig.all_text();
}

TEST_P(EveryBridge, ARigThatCameFirstWaitsForTheNode) {
    node.change([](MockNode::State& state) { state.is_catching_up = true; });
    Bridged bridge(node);
    const pool::Rig rig(bridge.as_pool());
    ASSERT_TRUE(eventually([&] { return !bridge.server->workers().empty(); }));
    node.change([](MockNode::State& state) { state.is_catching_up = false; });
    rig.job(0);
    EXPECT_TRUE(rig.news().failures.empty()) << rig.all_text();
}

TEST_P(EveryBridge, NoRigsTargetHidesABlock) {
    for (const u64 difficulty : {u64{1}, u64{4'000'000}, u64{1} << 50}) {
        node.change([&](MockNode::State& state) { state.difficulty = difficulty; });
        const Bridged bridge(node, u64{1} << 60);
        const Target target = pool::Rig(bridge.as_pool()).job(0)->target;
        // A CryptoNote target has only 64 bits, and so cannot admit the very highest hashes.
        EXPECT_GE(target.top64(), std::min(block_target(node).top64(), ~u64{1}));
        EXPECT_GT(target.difficulty(), 0.99 * static_cast<double>(difficulty));
    }
}

TEST(Bridge, ABlockGoesOnEvenIfItsMixIsWrong) {
    MockNode node(Chain::ravencoin);
    Bridged bridge(node);
    pool::Rig rig(bridge.as_pool());
    Share share = block_of(node, rig.job(0));
    share.digest.mix[0] ^= 1;
    rig.client().submit(share);
    EXPECT_THAT(rig.verdict(0).reason, HasSubstr("mix hash is wrong"));
    EXPECT_TRUE(eventually([&] { return bridge.blocks == 1; }));
}

TEST(Bridge, AShareIsStaleOnlyOnceItsHeaderIsVoid) {
    MockNode node(Chain::ravencoin);
    Bridged bridge(node);
    pool::Rig rig(bridge.as_pool());
    const Share early = mere_share_of(node, rig.job(0));
    node.change([](MockNode::State& state) { state.time += 30; });
    EXPECT_FALSE(rig.job(1)->clean);
    rig.client().submit(early);
    rig.verdict(0);
    node.change([](MockNode::State& state) { ++state.height; });
    EXPECT_TRUE(rig.job(2)->clean);
    rig.client().submit(mere_share_of(node, rig.job(1)));
    rig.verdict(1);
    EXPECT_TRUE(bridge.server->counts().accepted == 1 && bridge.server->counts().stale == 1);
}

TEST(Bridge, SendsRigsAwayOnceTheNodeHasLongHadNoWork) {
    test::FakeClock clock;
    MockNode node(Chain::ergo);
    node.change([](MockNode::State& state) { state.difficulty = u64{1} << 50; });
    Bridged bridge(node);
    ASSERT_TRUE(clock.runs_until(1ms, [&] { return !node.state().calls.empty(); }));
    test::Wire wire(bridge.server->address());
    wire.say(R"({"id":1,"method":"mining.subscribe"})");
    const std::string extranonce(wire.hear().at("result").at(1).as_string());
    wire.say(R"({"id":2,"method":"mining.authorize","params":["w"]})");
    wire.read_until("mining.notify");
    wire.read_until("\n");
    const auto refusal_of = [&](int nonce) {
        wire.say(fmt::format(R"({{"id":3,"method":"mining.submit","params":["w","1","{0:012x}","","{1}{0:012x}"]}})",
                             nonce, extranonce));
        return wire.read_until("\n");
    };
    node.change([](MockNode::State& state) { state.is_away = true; });
    ASSERT_TRUE(clock.runs_until(10ms, [&] { return bridge.losses > 0; }));
    EXPECT_THAT(refusal_of(1), HasSubstr(R"("result":true)"));
    clock.advance(5min);
    EXPECT_THAT(refusal_of(2), HasSubstr("no work for 5 minutes"));
    node.change([](MockNode::State& state) { state.is_away = false; });
    int nonce = 3;
    EXPECT_TRUE(
        clock.runs_until(1s, [&] { return refusal_of(nonce++).find(R"("result":true)") != std::string::npos; }));
}

TEST(Bridge, TellsAKawpowMinerTheBlocksOwnTarget) {
    for (const auto& [difficulty, bits] : {std::pair{1U, "2100ffff"}, {4U, "203fffff"}, {0x1'0000U, "1f00ffff"}}) {
        MockNode node(Chain::ravencoin);
        node.change([wanted = difficulty](MockNode::State& state) { state.difficulty = wanted; });
        const Bridged bridge(node);
        test::Wire wire(bridge.server->address());
        wire.say(R"({"id":1,"method":"mining.subscribe"})");
        wire.say(R"({"id":2,"method":"mining.authorize","params":["w"]})");
        wire.read_until("mining.notify");
        EXPECT_THAT(wire.read_until("\n"), HasSubstr(fmt::format(R"(,13000,"{}"])", bits)));
    }
}

TEST(Bridge, HundredsOfCryptonoteRigsEachHaveTheirOwnNonces) {
    MockNode node(Chain::conceal);
    const Bridged bridge(node);
    std::vector<test::Wire> wires;
    std::set<std::string> blobs;
    for (int i = 0; i < 300; ++i) {
        wires.emplace_back(bridge.server->address()).say(R"({"id":1,"method":"login","params":{"login":"w"}})");
        const boost::json::value result = wires.back().hear().at("result");
        EXPECT_EQ(result.at("extensions").as_array().back(), "nicehash");
        blobs.emplace(result.at("job").at("blob").as_string());
    }
    EXPECT_EQ(blobs.size(), wires.size());
}

}  // namespace
}  // namespace adit::server
