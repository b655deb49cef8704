#include <filesystem>
#include <set>

#include "cli/mining_rig.hpp"
#include "net/mock_server.hpp"

namespace adit::test {
namespace {

/// The addresses that a process listens on, in the kernel's notation.
std::set<std::string> listening_sockets(pid_t process) {
    std::set<std::string> open;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", process)))
        open.insert(read_symlink(entry.path(), ignored));
    std::set<std::string> listening;
    std::istringstream table(file_text(fmt::format("/proc/{}/net/tcp", process)) +
                             file_text(fmt::format("/proc/{}/net/tcp6", process)));
    for (std::string line; std::getline(table, line);) {
        std::istringstream row(line);
        std::array<std::string, 10> cells;
        for (std::string& cell : cells) row >> cell;
        if (cells[3] == "0A" && open.contains("socket:[" + cells[9] + "]")) listening.insert(cells[1]);
    }
    return listening;
}

std::string on_loopback(u16 port) {
    return fmt::format("0100007F:{:04X}", port);
}

TEST(OpenManagementApi, NothingListensByDefault) {
    const MiningRig rig("--no-color");
    ASSERT_TRUE(rig.finds_shares(1));
    EXPECT_THAT(listening_sockets(rig.program().id()), testing::IsEmpty());
}

TEST(OpenManagementApi, ListensOnLoopbackAndNobodyChangesThePool) {
    const net::Address rpc = free_address();
    const MiningRig rig(fmt::format("--http-port 0 --http-access-token http-secret --http-no-restricted --api-port {} "
                                    "--api-password rpc-secret",
                                    rpc.port),
                        "your password is pool-secret");
    const net::Address http = rig.http();
    EXPECT_EQ(listening_sockets(rig.program().id()), (std::set{on_loopback(http.port), on_loopback(rpc.port)}));

    const Port other_pool;
    const std::string config = fmt::format(R"({{"pools":[{{"url":"{}"}}]}})", other_pool.address().text());
    EXPECT_EQ(ask(http, "PUT /2/config", "", config).status, 401);
    for (const char* token : {"wrong", "http-secret"})
        EXPECT_EQ(ask(http, "PUT /2/config", bearer(token), config).status, 403);
    const std::string change =
        call("miner_addconnection", fmt::format(R"({{"uri":"stratum://W@{}"}})", other_pool.address().text())) +
        call("miner_setactiveconnection", R"({"index":1})");
    EXPECT_EQ(occurrences(say_and_listen(rpc, change), "-403"), 2U);
    EXPECT_THAT(say_and_listen(rpc, log_in("wrong") + change), AllOf(HasSubstr("-401"), Not(HasSubstr("result"))));
    EXPECT_EQ(occurrences(say_and_listen(rpc, log_in("rpc-secret") + change), "-32601"), 2U);
    EXPECT_TRUE(rig.finds_shares(5));
    EXPECT_FALSE(other_pool.has_caller());

    const auto get = [&](const std::string& path) { return ask(http, "GET " + path, bearer("http-secret")); };
    ASSERT_TRUE(eventually([&] { return get("/status").body.find("your password is") != std::string::npos; }));
    EXPECT_EQ(get("/2/summary").at("/connection/pool").as_string(), rig.pool_address().text());
    std::string replies = say_and_listen(rpc, log_in("rpc-secret") + call("miner_getstat1") +
                                                  call("miner_getstatdetail") + call("miner_getconnections"));
    for (const char* path : {"/status", "/metrics", "/api.json", "/2/backends", "/2/config"}) replies += get(path).body;
    EXPECT_THAT(replies + rig.program().output(), AllOf(HasSubstr("stratum+tcp://"), Not(HasSubstr("-secret"))));
}

TEST(Watching, WorkThatIsNotCreditedShowsEverywhereWithItsCause) {
    MiningRig rig("--http-port 0 --status-interval 0.2");
    const auto status = [&] { return ask(rig.http(), "GET /status"); };
    const auto is_credited = [&] { return status().at("/is_credited").as_bool(); };
    ASSERT_TRUE(eventually([&] { return is_credited() && status().at("/shares/accepted") != 0; }));
    EXPECT_GT(status().at("/credited_hashes_per_second").to_number<double>(), 0);
    EXPECT_GT(status().at("/devices/0/credited_hashes_per_second").to_number<double>(), 0);

    rig.refuses = true;
    ASSERT_TRUE(eventually([&] { return !is_credited(); }));
    for (const char* path : {"/status", "/2/summary", "/metrics"})
        EXPECT_THAT(ask(rig.http(), std::string("GET ") + path).body,
                    AllOf(HasSubstr("refuses every share (Bad share of W.rig:***)"), Not(HasSubstr("-secret")),
                          Not(HasSubstr("job_id"))));
    EXPECT_THAT(ask(rig.http(), "GET /metrics").body, HasSubstr("\nadit_credited 0\n"));
    EXPECT_TRUE(rig.program().shows("| NOT CREDITED: pool " + rig.pool_address().text() + ": it refuses"));

    rig.refuses = false;
    EXPECT_TRUE(eventually(is_credited));
}

TEST(Watching, ATimedRunWithNoShareAcceptedFailsAndItsLogStaysSmall) {
    const MockServer pool(MockServer::Speaks::lines, [](MockServer::Client& client, net::Field request) {
        client.say(reply_to(
            request,
            request["method"].text() != "login"
                ? R"("error":"No")"
                : fmt::format(R"("result":{{"id":"1","job":{{"blob":"0707{}","job_id":"1","target":"ffffffff"}}}})",
                              std::string(148, '0'))));
    });
    Program miner("-a cn/upx2 --cpu -t 1 -u W --seconds 3 -o " + pool.address().text());
    EXPECT_EQ(miner.finish(), 1);
    EXPECT_THAT(miner.errors(), testing::ContainsRegex("[0-9]{3} shares were sent, and none was accepted"));
    EXPECT_LT(miner.output().size(), 20_KiB);
}

TEST(Watching, ClientsCannotTakeTheMinersLastFileDescriptors) {
    const net::Address http = free_address();
    Port pool;
    const Program miner("prlimit", fmt::format("--nofile=128 " ADIT_PROGRAM
                                               " -a cn-pico --cpu -t 1 -u W --seconds 60 -o {} --http-port {}",
                                               pool.address().text(), http.port));
    const Wire wire = pool.accept();
    std::vector<Wire> clients;
    clients.reserve(125);
    for (int i = 0; i < 125; ++i) clients.emplace_back(http);
    EXPECT_EQ(ask(http, "GET /status").status, 200);
    EXPECT_LT(std::distance(std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", miner.id())), {}), 64);
}

TEST(Watching, APausedRigStopsAndGoesOnWhenResumed) {
    const MiningRig rig("--http-port 0 --http-access-token T --http-no-restricted");
    ASSERT_TRUE(rig.finds_shares(1));
    ask(rig.http(), "POST /json_rpc", bearer("T"), call("pause"));
    EXPECT_TRUE(
        eventually([&] { return ask(rig.http(), "GET /status", bearer("T")).at("/devices/0/state") == "paused"; }));
    ask(rig.http(), "POST /json_rpc", bearer("T"), call("resume"));
    EXPECT_TRUE(rig.finds_shares(5));
    EXPECT_THAT(rig.program().output(), AllOf(HasSubstr("Paused through the API"), HasSubstr("Resumed through")));
}

TEST(Watching, SharesFlowWhileClientsStall) {
    const MiningRig rig("--http-port 0");
    std::vector<Wire> stalled;
    for (int i = 0; i < 5; ++i) {
        stalled.emplace_back(rig.http()).write("GET /sta");
        // The replies come to 20 MB, which no socket's buffers hold.
        stalled.emplace_back(rig.http()).write(repeated("GET /dashboard.js HTTP/1.1\r\n\r\n", 2000));
    }
    EXPECT_TRUE(rig.finds_shares(20));
    EXPECT_EQ(ask(rig.http(), "GET /metrics").status, 200);
    // The stall has lasted all along: it was not ended by hanging up.
    shutdown(stalled.back().descriptor(), SHUT_WR);
    EXPECT_EQ(occurrences(stalled.back().read_to_end(), "200 OK"), 2000U);
}

TEST(Watching, APortThatIsTakenEndsTheRunBeforeItConnects) {
    const Port taken;
    const Port pool;
    Program miner(fmt::format("-a cn-pico -o {} -u W --cpu --seconds 60 --http-port {}", pool.address().text(),
                              taken.address().port));
    EXPECT_EQ(miner.finish(), 1);
    EXPECT_THAT(miner.errors(), HasSubstr("cannot listen on " + taken.address().text()));
    EXPECT_FALSE(pool.has_caller());
}

}  // namespace
}  // namespace adit::test
