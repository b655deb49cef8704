// The real adit mines on a private, offline chain of Monero's own daemon, which judges the blocks.

#include <filesystem>

#include <boost/json/parse.hpp>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "cli/local_pool.hpp"
#include "net/wire.hpp"
#include "pool/conversation.hpp"
#include "support/program.hpp"

namespace adit::test {
namespace {

class PrivateChain {
public:
    PrivateChain()
        : daemon_(
              std::in_place, "monerod",
              fmt::format("--testnet --offline --no-igd --disable-dns-checkpoints --check-updates disabled --no-zmq "
                          "--non-interactive --fixed-difficulty 30 --max-concurrency 1 --rpc-ssl disabled "
                          "--data-dir {} --p2p-bind-ip 127.0.0.1 --p2p-bind-port {} --rpc-bind-ip 127.0.0.1 "
                          "--rpc-bind-port {} --rpc-login rig:hunter2",
                          folder_.string(), Port().address().port, address_.port)) {}

    ~PrivateChain() {
        daemon_.reset();
        std::error_code ignored;
        remove_all(folder_, ignored);
    }

    const Program& daemon() const { return *daemon_; }
    const net::Address& address() const { return address_; }

    i64 height() const {
        Program curl("curl",
                     fmt::format("-s --noproxy * --digest -u rig:hunter2 http://{}/get_height", address_.text()));
        EXPECT_EQ(curl.finish(), 0);
        return boost::json::parse(curl.output()).at("height").as_int64();
    }

private:
    std::filesystem::path folder_ = std::filesystem::temp_directory_path() / fmt::format("adit-chain-{}", getpid());
    net::Address address_ = Port().address();
    std::optional<Program> daemon_;
};

TEST(Solo, SlowBlocksRaiseMonerodsChainDirectlyAndThroughTheBridge) {
    const PrivateChain chain;
    ASSERT_TRUE(chain.daemon().shows("core RPC server started ok")) << chain.daemon().output();
    ASSERT_EQ(chain.height(), 1);
    const std::string line = fmt::format("--daemon -o {} -a cn/0 --cpu -t 1 --seconds 200", chain.address().text());

    Program wrong_login(
        fmt::format("{} -u {} --rpc-login rig:hunter3 --retries 1 --give-up", line, pool::testnet_address));
    EXPECT_EQ(wrong_login.finish(), 1);
    EXPECT_THAT(wrong_login.output(), testing::HasSubstr("it refuses the RPC login"));

    Program wrong_address(line + " -u nobody --rpc-login rig:hunter2 --give-up");
    EXPECT_EQ(wrong_address.finish(), 1);
    EXPECT_THAT(wrong_address.output(), testing::HasSubstr("Failed to parse wallet address"));

    Program miner(fmt::format("{} -u {} --rpc-login rig:hunter2 --shares 3", line, pool::testnet_address));
    EXPECT_EQ(miner.finish(), 0) << miner.output() << miner.errors();
    EXPECT_GE(chain.height(), 4) << miner.output();
    EXPECT_THAT(miner.output(), testing::HasSubstr(fmt::format("a block pays {}", pool::testnet_address)));
    EXPECT_THAT(miner.output(), testing::HasSubstr("Block found at height 3"));
    EXPECT_THAT(miner.output() + wrong_login.output(), testing::Not(testing::HasSubstr("hunter")));

    // The bridge puts each rig's blocks a second further ahead.
    cli::LocalPool bridge(fmt::format("-a cn/0 --node http://rig:hunter2@{} -u {} --difficulty 5",
                                      chain.address().text(), pool::testnet_address));
    for (const char* name : {"one", "two"}) {
        const i64 before = chain.height();
        const Program rig(fmt::format("-a cn/0 --cpu -t 1 -o {} -u {} --seconds 200", bridge.address(), name));
        EXPECT_TRUE(bridge.shows(fmt::format(", {}): the node's chain has it", name))) << bridge.output();
        EXPECT_GT(chain.height(), before);
    }
}

}  // namespace
}  // namespace adit::test
