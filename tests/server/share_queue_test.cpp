#include "server/share_queue.hpp"

#include <gmock/gmock.h>

#include "support/eventually.hpp"

namespace adit::server {
namespace {

/// Notes the order of the nonces, and takes for ever over nonce 0 until it is let go.
struct OrderOfChecks : testing::Test, Hasher {
    Digest hash(const Work&, u64 nonce, const std::stop_token&) override {
        if (nonce == 0) {
            test::eventually([&] { return !is_held; });
            return {};
        }
        const std::scoped_lock lock(mutex);
        nonces.push_back(nonce);
        return {};
    }

    void add(u64 miner, u64 nonce, bool claims_block = false) {
        queue.add({.miner = miner, .attempt = {.nonce = nonce}, .claims_block = claims_block});
    }

    std::vector<u64> first(size_t count) {
        std::vector<u64> seen;
        test::eventually([&] {
            const std::scoped_lock lock(mutex);
            seen = nonces;
            return seen.size() >= count;
        });
        return seen;
    }

    void TearDown() override {
        queue.stop();
        loop.quit();
        loop.join();
    }

    std::atomic<bool> is_held = true;
    std::mutex mutex;
    std::vector<u64> nonces;
    net::EventLoop loop;
    ShareQueue queue{loop, *this, 1};
};

TEST_F(OrderOfChecks, ABlockWaitsForNoShareAndMinersTakeTurns) {
    for (const u64 nonce : {0, 11, 12, 13}) add(1, nonce);
    add(2, 21);
    queue.distrust(3);
    add(3, 31, true);
    add(1, 14, true);
    loop.start();
    EXPECT_THAT(first(1), testing::ElementsAre(14)) << "the only usual thread is still busy";
    is_held = false;
    EXPECT_THAT(first(6), testing::ElementsAre(14, 11, 21, 31, 12, 13));
}

}  // namespace
}  // namespace adit::server
