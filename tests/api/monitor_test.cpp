#include "api/monitor.hpp"

#include "api/client.hpp"
#include "engine/fakes.hpp"

namespace adit::api {
namespace {

using namespace test;

/// A monitor on two free ports, for an engine with one made-up card, number 2.
class Watched : public testing::Test {
protected:
    void start(const std::string& secret = "", bool wants_control = false, Limits limits = {}) {
        const Access access{net::Address{"127.0.0.1", 0}, secret, wants_control};
        monitor.emplace(Settings{.http = access, .rpc = access, .pool_urls = {"a://one"}, .limits = limits}, mining,
                        record, [this](bool is_paused, auto number) { mining.set_paused(is_paused, number); });
        http = *monitor->http_address();
        rpc = *monitor->rpc_address();
    }

    std::vector<engine::Device> one_card() {
        std::vector<engine::Device> devices;
        devices.push_back({2, std::make_unique<FakeProcessor>(rigging)});
        return devices;
    }

    Rigging rigging;
    ToyHasher hasher;
    Recorder recorder;
    engine::Engine mining{one_card(), hasher, recorder};
    miner::Ledger record;
    std::optional<Monitor> monitor;
    net::Address http;
    net::Address rpc;
};

TEST_F(Watched, AnswersBeforeTheFirstJobAndFollowsTheRateAfterIt) {
    start();
    for (const char* path : {"/", "/dashboard.js", "/metrics", "/api.json", "/1/summary", "/2/summary?x=1",
                             "/2/backends", "/status", "/history/day"})
        EXPECT_EQ(ask(http, std::string("GET ") + path).status, 200) << path;
    for (const char* path : {"/history/", "/../web/index.html", "/3/summary"})
        EXPECT_EQ(ask(http, std::string("GET ") + path).status, 404) << path;
    EXPECT_EQ(ask(http, "HEAD /metrics").body, "");
    EXPECT_EQ(ask(http, "GET /api.json").at("/hashrate/total"), boost::json::parse("[null,null,null]"));
    EXPECT_THAT(say_and_listen(rpc, call("miner_getstatdetail")), HasSubstr(R"("_index":2)"));

    mining.set_job(std::make_shared<Job>(
        Job{.work = Work::from_header(find_algorithm("ethash"), {}, 0), .target = Target::from_difficulty(1000)}));
    EXPECT_TRUE(eventually([&] {
        const boost::json::array points = ask(http, "GET /history/minutes").at("/points").as_array();
        return !points.empty() && points.back().at(0).to_number<double>() > 0;
    }));
    EXPECT_GT(ask(http, "GET /api.json").at("/hashrate/total/0").to_number<double>(), 0);
}

TEST_F(Watched, ASecretGuardsEveryFigure) {
    start("sesame");
    EXPECT_EQ(ask(http, "GET /").status, 200);
    for (const char* request : {"GET /metrics", "GET /api.json", "GET /status", "GET /history/day"}) {
        EXPECT_EQ(ask(http, request).status, 401);
        for (const char* wrong : {"", "sesam", "sesame2", "SESAME"})
            EXPECT_EQ(ask(http, request, bearer(wrong)).status, 403);
        EXPECT_EQ(ask(http, request, "authorization: bearer sesame\r\n").status, 200);
    }
    EXPECT_THAT(say_and_listen(rpc, call("miner_getstat1")), HasSubstr(R"("code":-403)"));
    EXPECT_THAT(say_and_listen(rpc, log_in("sesam") + log_in("sesame") + call("miner_ping")),
                AllOf(HasSubstr(R"("code":-401)"), Not(HasSubstr("result"))));
    EXPECT_THAT(say_and_listen(rpc, log_in("sesame") + call("miner_ping")), HasSubstr("pong"));
}

TEST_F(Watched, PausingNeedsBothASecretAndLeave) {
    for (const auto& [secret, wants_control] :
         {std::pair("", false), std::pair("", true), std::pair("sesame", false)}) {
        start(secret, wants_control);
        EXPECT_EQ(ask(http, "POST /json_rpc", bearer(secret), call("pause")).status, 403);
        EXPECT_THAT(say_and_listen(rpc, log_in(secret) + call("miner_pausegpu", R"({"pause":true})")),
                    HasSubstr("-32601"));
        EXPECT_FALSE(mining.is_paused());
    }
}

TEST_F(Watched, PausesAndResumes) {
    start("sesame", true);
    EXPECT_EQ(ask(http, "POST /json_rpc", bearer("wrong"), call("pause")).status, 403);
    EXPECT_EQ(ask(http, "POST /json_rpc", bearer("sesame"), "{").status, 400);
    EXPECT_EQ(ask(http, "POST /json_rpc", bearer("sesame"), call("stop")).at("/error/code"), -32601);
    EXPECT_THAT(say_and_listen(rpc, log_in("sesame") + call("miner_pausegpu", R"({"index":0,"pause":true})")),
                HasSubstr("-32602"));
    for (const char* slip : {R"({"device":0})", R"({"device":"all"})", R"({"index":2})", "[2]"})
        EXPECT_EQ(ask(http, "POST /json_rpc", bearer("sesame"), call("pause", slip)).at("/error/code"), -32602) << slip;
    EXPECT_FALSE(mining.is_paused());

    EXPECT_EQ(ask(http, "POST /json_rpc", bearer("sesame"), call("pause")).at("/result/status"), "OK");
    EXPECT_TRUE(mining.is_paused());
    EXPECT_EQ(ask(http, "GET /2/summary", bearer("sesame")).at("/paused"), true);
    say_and_listen(rpc, log_in("sesame") + call("miner_pausegpu", R"({"index":2,"pause":false})"));
    EXPECT_FALSE(mining.is_paused());
}

TEST_F(Watched, OtherSitesCannotRead) {
    start();
    for (const char* host : {"127.0.0.1:80", "LocalHost", "[::1]:8080"})
        EXPECT_EQ(ask(http, "GET /status", fmt::format("Host: {0}\r\nOrigin: http://{0}\r\n", host)).status, 200)
            << host;
    for (const char* host : {"site.example", "localhost.site.example:80", "127.0.0.1.site.example"})
        EXPECT_EQ(ask(http, "GET /status", fmt::format("Host: {}\r\n", host)).status, 403) << host;
    EXPECT_EQ(ask(http, "GET /status", "Host: localhost\r\nHost: site.example\r\n").status, 400);
    for (const char* origin : {"http://site.example", "null", "http://localhost:81"})
        EXPECT_EQ(ask(http, "GET /status", fmt::format("Host: localhost:80\r\nOrigin: {}\r\n", origin)).status, 403);
    EXPECT_THAT(ask(http, "GET /").head, AllOf(HasSubstr("default-src 'none'"), HasSubstr("frame-ancestors 'none'"),
                                               HasSubstr("nosniff"), Not(HasSubstr("Access-Control"))));
}

TEST_F(Watched, OtherSitesCannotDriveEvenWithTheSecret) {
    start("sesame", true);
    const std::string headers = bearer("sesame") + "Host: rig1.example\r\n";
    EXPECT_EQ(ask(http, "GET /status", headers).status, 200);
    EXPECT_EQ(ask(http, "POST /json_rpc", headers + "Origin: http://site.example\r\n", call("pause")).status, 403);

    const std::string body = "\r\n\r\n" + log_in("sesame") + call("miner_pausegpu", R"({"pause":true})");
    EXPECT_THAT(say_and_listen(rpc, "POST / HTTP/1.1" + body), AllOf(HasSubstr("-32700"), Not(HasSubstr("result"))));
    EXPECT_THAT(say_and_listen(rpc, "POST /" + std::string(70'000, 'a') + body), Not(HasSubstr("result")));
    EXPECT_FALSE(mining.is_paused());
}

TEST_F(Watched, AClientThatHalfClosesGetsEveryReply) {
    start();
    EXPECT_EQ(say_and_listen(rpc, R"({"id":"a","jsonrpc":"2.0","method":"miner_ping"})"
                                  "\r\n"),
              R"({"id":"a","jsonrpc":"2.0","result":"pong"})"
              "\n");
    EXPECT_THAT(say_and_listen(rpc, R"({"id":1,"method":"miner_ping"})"
                                    "\n"),
                HasSubstr("-32600"));
    EXPECT_EQ(occurrences(say_and_listen(rpc, repeated(call("miner_getstatdetail"), 500)), "_index"), 500U);
    EXPECT_EQ(occurrences(say_and_listen(http, repeated("GET /dashboard.js HTTP/1.1\r\n\r\n", 500)), "200 OK"), 500U);
}

TEST_F(Watched, AWholeRequestNeedsNoLineEnd) {
    start();
    Wire wire(rpc);
    for (int i = 0; i < 2; ++i) {
        wire.write(R"({"id":"}\"{","jsonrpc":"2.0","params":{},)");
        wire.write(R"("method":"miner_getstat1"})");
        EXPECT_EQ(wire.hear().at("result").as_array().size(), 9U);
    }
}

TEST_F(Watched, RefusesWhatIsTooLargeOrNotHttp) {
    start();
    const std::string long_header = "GET / HTTP/1.1\r\nX: " + std::string(17'000, 'a');
    EXPECT_THAT(say_and_listen(http, long_header), HasSubstr("header is past the limit"));
    EXPECT_THAT(say_and_listen(http, "POST /json_rpc HTTP/1.1\r\nContent-Length: 5000\r\n\r\n"),
                HasSubstr("body is past the limit"));
    EXPECT_THAT(say_and_listen(http, call("miner_ping")), HasSubstr("400 Bad Request"));
    EXPECT_THAT(say_and_listen(rpc, std::string(65'537, '[')), HasSubstr("the line is longer"));
}

TEST_F(Watched, HangsUpOnAClientThatNeverFinishes) {
    start("", false, {.first_reply = 100ms});
    for (const net::Address& address : {http, rpc}) {
        Wire wire(address);
        // Each byte is news, but none buys time.
        EXPECT_TRUE(eventually([&] { return send(wire.descriptor(), "A", 1, MSG_NOSIGNAL) < 0; }));
        EXPECT_EQ(wire.read_to_end(), "");
    }
    start("", false, {.next_reply = 100ms});
    Wire idle(rpc);
    idle.write(call("miner_ping"));
    EXPECT_THAT(idle.read_to_end(), HasSubstr("pong"));
}

TEST_F(Watched, SilentClientsMakeRoomForOneThatAsks) {
    start("", false, {.connections = 4, .first_reply = 1h});
    std::vector<Wire> silent;
    silent.reserve(10);
    for (int i = 0; i < 10; ++i) silent.emplace_back(http);
    EXPECT_EQ(ask(http, "GET /status").status, 200);
    EXPECT_EQ(silent[6].read_to_end(), "");
    silent[7].write("GET /status HTTP/1.0\r\n\r\n");
    EXPECT_THAT(silent[7].read_to_end(), HasSubstr("200 OK"));
}

}  // namespace
}  // namespace adit::api
