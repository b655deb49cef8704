// The real engine mines through each dialect against the local pool, which recomputes every share.

#include "pool/miner.hpp"
#include "pool/rig.hpp"
#include "server/server.hpp"
#include "support/works.hpp"

namespace adit::pool {
namespace {

/// Mines until shares have been accepted across several jobs and up to the height `until`.
void mine_locally(const Algorithm& algorithm, Protocol protocol, u64 height, u64 until, CacheStore& caches) {
    SCOPED_TRACE(protocol_name(protocol));
    cpu::Verifier verifier(caches);
    server::Listener quiet;
    server::Server server({.listen = {"127.0.0.1", 0},
                           .algorithm = &algorithm,
                           .height = height,
                           .difficulty = 2,
                           .job_interval = 0s,
                           .jobs_per_height = 1},
                          verifier, quiet);
    PoolSettings pool = test_pool(algorithm.name, server.address(), protocol);
    pool.algorithm = algorithm;
    pool.poll_interval = 20ms;
    Miner miner(test_settings({pool}), caches);
    for (u64 now = height; now <= until; ++now) {
        const u64 before = server.counts().accepted;
        ASSERT_TRUE(eventually([&] { return server.counts().accepted >= before + 3; })) << "at height " << now;
        if (now < until) server.set_difficulty(3);
    }
    EXPECT_TRUE(eventually([&] { return miner.accepted >= 3 * (until - height + 1); }));
    EXPECT_EQ(miner.protocols, 1U << static_cast<int>(protocol));
    EXPECT_EQ(miner.failures + miner.refused_as_wrong, 0U);
    EXPECT_EQ(server.counts().invalid + server.counts().duplicate, 0U);
}

// One test, so that they share a light cache.
TEST(EndToEnd, TheFiveDialectsOfEthash) {
    CacheStore caches;
    for (const Protocol protocol : {Protocol::eth_proxy, Protocol::stratum, Protocol::ethereum_stratum1,
                                    Protocol::ethereum_stratum2, Protocol::getwork})
        mine_locally(find_algorithm("ethash"), protocol, 1, 3, caches);
}

TEST(EndToEnd, EtchashAcrossAnEpoch) {
    CacheStore caches;
    mine_locally(find_algorithm("etchash"), Protocol::ethereum_stratum1, 29'999, 30'000, caches);
}

TEST(EndToEnd, KawpowAcrossPeriods) {
    CacheStore caches;
    mine_locally(find_algorithm("kawpow"), Protocol::kawpow, 2, 6, caches);
}

TEST(EndToEnd, CryptonoteAcrossHeights) {
    CacheStore caches;
    mine_locally(find_algorithm("cn/r"), Protocol::cryptonote, 1'806'260, 1'806'261, caches);
}

TEST(EndToEnd, EveryOtherAlgorithmWithATable) {
    CacheStore caches;
    for (const Algorithm& algorithm : algorithms())
        if (algorithm.has_table() && !speaks(algorithm, Protocol::getwork))
            mine_locally(test::small_variant(algorithm), settled_protocol(test_pool(algorithm.name)), 0, 1, caches);
}

TEST(EndToEnd, WithNoAlgorithmTheDialectAndTheJobsShowIt) {
    struct Unused : Hasher {
        Digest hash(const Work&, u64, const std::stop_token&) override { return {}; }
    } hasher;
    server::Listener quiet;
    for (const char* name : {"kawpow", "firopow", "cn/r", "fishhash", "karlsenhashv2", "autolykos2", "octopus"}) {
        const Algorithm& algorithm = find_algorithm(name);
        const server::Server server({{"127.0.0.1", 0}, &algorithm, algorithm.todays_height}, hasher, quiet);
        PoolSettings assuming = test_pool("ethash", server.address(), Protocol::stratum);
        assuming.is_algorithm_assumed = true;
        for (const PoolSettings& pool : {assuming, PoolSettings{.address = server.address(), .user = "wallet"}}) {
            const Rig rig(pool);
            EXPECT_EQ(rig.job(0)->work.algorithm->name, name);
            EXPECT_TRUE(speaks(algorithm, rig.connection(0).protocol)) << name;
            EXPECT_THAT(rig.news().failures, IsEmpty()) << name;
        }
    }
}

}  // namespace
}  // namespace adit::pool
