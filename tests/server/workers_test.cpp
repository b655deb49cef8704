#include "server/workers.hpp"

#include <gtest/gtest.h>

#include "support/fake_clock.hpp"

namespace adit::server {
namespace {

Miner miner_named(std::string login) {
    return {.address = {"127.0.0.1", 1}, .login = std::move(login)};
}

TEST(Workers, TheRateIsRightFromTheStartAndOutlastsAConnection) {
    test::FakeClock clock;
    Workers workers;
    const Miner miner = miner_named("rig");
    for (const int shares : {6, 600}) {
        workers.on_login(miner);
        for (int i = 0; i < shares; ++i) {
            clock.advance(Seconds(10));
            workers.on_share(miner, Outcome::accepted, 5000);
        }
        workers.on_leaving(miner);
        EXPECT_NEAR(workers.list().at(0).hashes_per_second, 500, 5);
    }
    EXPECT_EQ(workers.list().at(0).shares.accepted, 606U);
    clock.advance(Seconds(1800));
    EXPECT_NEAR(workers.list().at(0).hashes_per_second, 25, 1);
    clock.advance(Seconds(1801));
    EXPECT_TRUE(workers.list().empty());
}

TEST(Workers, NewNamesWithoutEndPushOutOnlyThoseThatHaveLeft) {
    Workers workers;
    workers.on_login(miner_named("a stayer"));
    for (size_t i = 0; i < Workers::most_departed + 100; ++i) {
        const Miner visitor = miner_named("visitor " + std::to_string(i));
        workers.on_login(visitor);
        workers.on_leaving(visitor);
    }
    EXPECT_EQ(workers.list().size(), Workers::most_departed + 2);
    EXPECT_EQ(workers.list().front().name, "a stayer");
}

}  // namespace
}  // namespace adit::server
