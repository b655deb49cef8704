#include <utility>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <fmt/core.h>

#include "net/mock_server.hpp"
#include "pool/rig.hpp"

namespace adit::pool {
namespace {

using test::MockServer;

/// Returns the body of the next request.
json::value hear_post(Wire& wire, std::string_view path = "/") {
    const std::string head = wire.read_until("\r\n\r\n");
    EXPECT_THAT(head, testing::StartsWith(fmt::format("POST {} HTTP/1.1\r\n", path)));
    EXPECT_THAT(head, HasSubstr("\r\nContent-Type: application/json\r\n"));
    const std::string_view length = "Content-Length: ";
    return json::parse(wire.read(std::stoul(head.substr(head.find(length) + length.size()))));
}

void answer_in_chunks(Wire& wire, const std::string& body) {
    wire.write(fmt::format("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n{}\r\n{:x}\r\n{}\r\n0\r\n\r\n",
                           body[0], body.size() - 1, body.substr(1)));
}

ClientSettings node_at(const net::Address& address, Duration poll_interval) {
    ClientSettings settings = test_settings({test_pool("ethash", address, Protocol::getwork)});
    settings.pools[0].poll_interval = poll_interval;
    return settings;
}

TEST(Getwork, KeepsPollingANodeWithNoWorkAndTakesOnlyANewHeaderForAJob) {
    Port port;
    ClientSettings settings = node_at(port.address(), 5ms);
    settings.pools[0].path = "/0x11/rig1";
    Rig rig(settings);
    Wire wire = port.accept();
    const std::string no_work = R"({"id":1,"error":{"code":-32000,"message":"no mining work available yet"}})";
    for (const std::string& body :
         {no_work, no_work, says::eth_proxy_job(1), says::eth_proxy_job(1), says::eth_proxy_job(2)}) {
        EXPECT_EQ(hear_post(wire, "/0x11/rig1").at("method"), "eth_getWork");
        answer_in_chunks(wire, body);
    }
    EXPECT_EQ(rig.job(1)->id, says::header(2));
    EXPECT_THAT(rig.news().notes, ElementsAre(HasSubstr("no mining work")));
}

/// A node whose job the test sets, and which leaves all but polls to `serve`.
struct Node {
    explicit Node(const MockServer::Handler& serve)
        : server(MockServer::Speaks::http,
                 [this, serve](MockServer::Client& client, Field request) {
                     if (request["method"].text() != "eth_getWork")
                         serve(client, request);
                     else if (status == 200)
                         client.respond(fmt::format(R"({{"result":["{}","{}","ff",{}]}})", says::header(mark),
                                                    says::zeros(), mark.load()));
                     else
                         client.respond(R"({"message":"down for repairs"})", status);
                 }),
          rig(node_at(server.address(), 5ms)) {}

    std::atomic<int> mark = 1;
    std::atomic<int> status = 200;
    MockServer server;
    Rig rig;
};

TEST(Getwork, NewWorkGoesBeforeSharesAndFreshSharesBeforeOldOnes) {
    std::atomic<int> arrived = 0;
    std::atomic<bool> answers = false;
    Node node([&](MockServer::Client& client, Field request) {
        ++arrived;
        client.every(5ms, [&, reply = test::reply_to(request, R"("result":false)"), done = std::make_shared<bool>()] {
            if (answers && !std::exchange(*done, true)) client.respond(reply);
        });
    });
    for (u64 nonce = 0; nonce < 50; ++nonce) node.rig.submit(node.rig.job(0), nonce);
    ASSERT_TRUE(eventually([&] { return arrived == 4; }));
    node.mark = 2;
    node.rig.job(1);
    node.mark = 3;
    node.rig.submit(node.rig.job(2), 99);
    node.rig.verdict(45);
    answers = true;
    node.rig.verdict(50);
    EXPECT_EQ(arrived, 5) << "the shares whose job grew old as they waited were not sent";
}

TEST(Getwork, AShareWhoseConnectionClosesIsSentOnceAndUnanswered) {
    std::atomic<int> arrived = 0;
    Node node([&](MockServer::Client& client, Field request) {
        if (++arrived == 1) client.hang_up();
        if (arrived == 2) client.respond(R"({"message":"try later"})", 503);
        if (arrived > 2) client.respond(test::reply_to(request, R"("result":false)"));
    });
    for (const size_t share : {0, 1, 2}) {
        node.rig.submit(node.rig.job(0), share);
        EXPECT_EQ(node.rig.verdict(share).outcome, share < 2 ? Outcome::unanswered : Outcome::rejected);
    }
    EXPECT_EQ(arrived, 3);
    EXPECT_THAT(node.rig.news().failures, IsEmpty());
}

TEST(Getwork, APollThatCrossesWithAClosingIsSentAgain) {
    Port port;
    Rig rig(node_at(port.address(), 5ms));
    Wire wire = port.accept();
    hear_post(wire);
    answer_in_chunks(wire, says::eth_proxy_job(1));
    hear_post(wire);
    wire.close();
    wire = port.accept();
    hear_post(wire);
    wire.write("HTTP/1.0 200 OK\r\n\r\n" + says::eth_proxy_job(2));
    wire.close();
    EXPECT_EQ(rig.job(1)->id, says::header(2));
    EXPECT_THAT(rig.news().failures, IsEmpty());
}

TEST(Getwork, ANodeThatOnlyReturnsErrorsHasFailed) {
    Node node(nullptr);
    node.rig.job(0);
    node.status = 503;
    EXPECT_THAT(node.rig.failure(0).reason, AllOf(HasSubstr("HTTP status 503"), HasSubstr("down for repairs")));
    EXPECT_TRUE(node.rig.gets_note("a poll has failed"));

    Conversation talk(Protocol::getwork);
    for (const char* body : {R"({"id":1,"result":null})", R"({"id":1,"result":[]})", "{}", "<html>"}) talk.hear(body);
    EXPECT_EQ(talk.failed_polls.size(), 4U);
}

TEST(Getwork, OnlyTheSolutionThatBecameTheBlockCounts) {
    std::atomic<int> inquiries = 0;
    Node node([&](MockServer::Client& client, Field request) {
        std::string_view result = "true";
        if (request["method"].text() == "eth_getBlockByNumber") {
            EXPECT_EQ(request["params"][0].text(), "0x1");
            result = ++inquiries < 3 ? "null" : R"({"nonce":"0x0000000000000002"})";
        }
        client.respond(test::reply_to(request, fmt::format(R"("result":{})", result)));
    });
    for (const u64 nonce : {1, 2, 3}) node.rig.submit(node.rig.job(0), nonce);
    for (const size_t index : {0, 1, 2}) {
        const Verdict verdict = node.rig.verdict(index);
        EXPECT_EQ(verdict.outcome == Outcome::accepted, verdict.share.nonce == 2);
        EXPECT_EQ(verdict.stale, verdict.share.nonce != 2);
    }
}

TEST(Getwork, APoolThatShowsNoBlocksIsTakenAtItsWordAndNotAskedAgain) {
    std::atomic<int> inquiries = 0;
    Node node([&](MockServer::Client& client, Field request) {
        const bool is_share = request["method"].text() == "eth_submitWork";
        inquiries += is_share ? 0 : 1;
        client.respond(test::reply_to(request, is_share ? R"("result":true)" : R"("error":"Method not found")"));
    });
    for (const size_t share : {0, 1}) {
        node.rig.submit(node.rig.job(0), share);
        EXPECT_EQ(node.rig.verdict(share).outcome, Outcome::accepted);
    }
    EXPECT_EQ(inquiries, 1);
}

TEST(Getwork, NamesWhatIsWrongWithTheNode) {
    for (const auto& [response, reason] : std::vector<std::pair<std::string, std::string>>{
             {"HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\n\r\n", "HTTP status 401"},
             {"HTTP/1.1 200 OK\r\nContent-Length: 4000000000\r\n\r\n", "past the limit of 1 MiB"},
             {"{\"id\":1}\r\n\r\n", "not HTTP"},
             {"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{", "did not answer in time"}}) {
        Port port;
        ClientSettings settings = node_at(port.address(), 1h);
        if (response.ends_with('{')) settings.timeouts.response = 100ms;
        Rig rig(settings);
        Wire wire = port.accept();
        hear_post(wire);
        wire.write(response);
        EXPECT_THAT(rig.failure(0).reason, HasSubstr(reason));
    }
}

}  // namespace
}  // namespace adit::pool
