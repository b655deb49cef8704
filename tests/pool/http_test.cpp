#include <thread>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <fmt/core.h>

#include "pool/rig.hpp"

namespace adit::pool {
namespace {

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

ClientSettings node_at(const Port& port, Duration poll_interval) {
    ClientSettings settings = test_settings({test_pool("ethash", port.address(), Protocol::getwork)});
    settings.pools[0].poll_interval = poll_interval;
    return settings;
}

TEST(Getwork, KeepsPollingANodeWithNoWorkAndTakesOnlyANewHeaderForAJob) {
    Port port;
    ClientSettings settings = node_at(port, 5ms);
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

TEST(Getwork, PollsOnceBehindABacklogOfShares) {
    Port port;
    Rig rig(node_at(port, 5ms));
    Wire wire = port.accept();
    hear_post(wire);
    answer_in_chunks(wire, says::eth_proxy_job(1));
    std::string requests;
    for (u64 nonce = 0; std::ranges::count(requests, 'p') < 3 && nonce < 100; ++nonce) {
        // Shares come faster than the node answers, so the channel is never idle.
        rig.submit(rig.job(0), 2 * nonce);
        rig.submit(rig.job(0), 2 * nonce + 1);
        const json::value request = hear_post(wire);
        requests += request.at("method") == "eth_getWork" ? 'p' : 's';
        std::this_thread::sleep_for(20ms);
        answer_in_chunks(wire, json::serialize(json::object{{"id", request.at("id")}, {"result", true}}));
    }
    EXPECT_THAT(requests, testing::MatchesRegex("s*ps+ps+p"));
}

TEST(Getwork, LosesNoShareToAServerThatClosesItsConnections) {
    Port port;
    Rig rig(node_at(port, 1h));
    Wire wire = port.accept();
    hear_post(wire);
    wire.write("HTTP/1.0 200 OK\r\n\r\n" + says::eth_proxy_job(1));
    wire.close();

    rig.submit(rig.job(0), 1);
    rig.submit(rig.job(0), 2);
    wire = port.accept();
    hear_post(wire);
    answer_in_chunks(wire, R"({"id":2,"result":true})");
    const json::value crossed = hear_post(wire);
    wire.close();
    wire = port.accept();
    EXPECT_EQ(hear_post(wire), crossed);
    answer_in_chunks(wire, R"({"id":3,"result":false})");
    EXPECT_EQ(rig.verdict(0).outcome, Outcome::accepted);
    EXPECT_EQ(rig.verdict(1).outcome, Outcome::rejected);
    EXPECT_THAT(rig.news().failures, IsEmpty());
}

TEST(Getwork, NamesWhatIsWrongWithTheNode) {
    for (const auto& [response, reason] : std::vector<std::pair<std::string, std::string>>{
             {"HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\n\r\n", "HTTP status 401"},
             {"HTTP/1.1 200 OK\r\nContent-Length: 4000000000\r\n\r\n", "past the limit of 1 MiB"},
             {"{\"id\":1}\r\n\r\n", "not HTTP"},
             {"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{", "did not answer in time"}}) {
        Port port;
        ClientSettings settings = node_at(port, 1h);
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
