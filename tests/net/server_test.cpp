#include "net/server.hpp"

#include <atomic>

#include <gmock/gmock.h>

#include "net/json_rpc.hpp"
#include "net/json_writer.hpp"
#include "net/wire.hpp"
#include "support/fake_clock.hpp"

namespace adit::net {
namespace {

/// Room for two clients, who have ten seconds each. They say "stay" or "work", and hear it back.
class SmallServer : public testing::Test {
protected:
    SmallServer() { loop.start(); }
    ~SmallServer() override {
        loop.quit();
        loop.join();
    }

    test::Wire client_who_says(const std::string& word) const {
        test::Wire wire(address);
        wire.write(word);
        wire.read_until(word);
        return wire;
    }

    struct Echo final : Server::Handler {
        Echo(SmallServer& given_test, Server::Client& given_client) : test(given_test), client(given_client) {
            client.set_deadline(std::chrono::seconds(10), "too slow");
        }
        void on_data(std::string_view word) override {
            if (word == "stay") client.cancel_deadline();
            if (word == "work") (test.busy = &client)->set_busy(true);
            client.send(word);
        }
        void on_gone(const std::string&) override { ++test.gone; }

        SmallServer& test;
        Server::Client& client;
    };

    test::FakeClock clock;
    std::atomic<int> gone = 0;
    std::atomic<int> turned_away = 0;
    Server::Client* busy = nullptr;
    EventLoop loop;
    Server server{loop,
                  {"127.0.0.1", 0},
                  2,
                  {.make_handler = [this](Server::Client& client) { return std::make_unique<Echo>(*this, client); },
                   .on_turned_away = [this] { ++turned_away; }}};
    const Address address = server.address();
};

TEST_F(SmallServer, ANewcomerDisplacesOnlyAClientWithADeadline) {
    const test::Wire settled = client_who_says("stay");
    test::Wire idle = client_who_says("hello");
    const test::Wire newcomer = client_who_says("stay");
    EXPECT_EQ(idle.read_to_end(), "");
    EXPECT_EQ(test::Wire(address).read_to_end(), "");
    EXPECT_TRUE(test::eventually([&] { return turned_away == 1; }));
    EXPECT_EQ(gone, 1);
}

TEST_F(SmallServer, ABusyClientOutlastsItsDeadlineButNotItsWork) {
    test::Wire settled = client_who_says("stay");
    test::Wire working = client_who_says("work");
    clock.advance(std::chrono::seconds(10));
    EXPECT_EQ(working.read_to_end(), "");
    settled.write("ping");
    settled.read_until("ping");
    EXPECT_EQ(gone, 0);
    loop.post([&] {
        busy->send("too late");
        busy->set_busy(false);
    });
    EXPECT_TRUE(test::eventually([&] { return gone == 1; }));
}

TEST(JsonRpc, AnswersInEachStyle) {
    EXPECT_EQ(write_json(rpc_result(1, true)), R"({"id":1,"jsonrpc":"2.0","result":true})");
    EXPECT_EQ(write_json(rpc_result(1, true, RpcStyle::stratum)),
              R"({"id":1,"jsonrpc":"2.0","result":true,"error":null})");
    EXPECT_EQ(write_json(rpc_result("a", nullptr, RpcStyle::bare)), R"({"id":"a"})");
    EXPECT_EQ(write_json(rpc_error(1, -1, "no", RpcStyle::stratum)),
              R"({"id":1,"jsonrpc":"2.0","result":null,"error":{"code":-1,"message":"no"}})");
    EXPECT_EQ(write_json(rpc_error(1, 400, "no", RpcStyle::bare)), R"({"id":1,"error":{"code":400,"message":"no"}})");
}

}  // namespace
}  // namespace adit::net
