// `adit pool --node` as a program, with adit as its rig.

#include "api/client.hpp"
#include "cli/local_pool.hpp"
#include "pool/mock_nodes.hpp"

namespace adit::cli {
namespace {

using test::Program;
using test::ScratchFile;

TEST(BridgeCommand, ServesOnlyOverTlsAndWithThePasswordAndShowsItsWorkers) {
    const ScratchFile key;
    const ScratchFile certificate;
    Program openssl("openssl", fmt::format("req -x509 -newkey ed25519 -nodes -subj /CN=bridge -keyout {} -out {}",
                                           key.path(), certificate.path()));
    ASSERT_EQ(openssl.finish(), 0) << openssl.errors();
    const ScratchFile options("--rig-password sesame\n");
    pool::MockNode node(pool::Chain::ryo);
    node.change([](pool::MockNode::State& state) { state.difficulty = u64{1} << 50; });
    LocalPool bridge(
        fmt::format("-a cn/upx2 --node http://rig:hunter2@{} -u {} --difficulty 20 --http-port 0 "
                    "--options-file {} --rig-tls-cert {} --rig-tls-key {} --status-interval 0.1",
                    node.pool().address.text(), node.payee(), options.path(), certificate.path(), key.path()));
    ASSERT_TRUE(bridge.shows("a block pays MadeUpPayee")) << bridge.output();
    const std::string line = fmt::format(
        "-a cn/upx2 --cpu -t 1 -o {} -u farm --worker shed --retries 1 --give-up --shares 3", bridge.address());
    const std::string pin = " --tls-fingerprint " + bridge.word_after("--tls-fingerprint ");

    EXPECT_EQ(Program(line + " -p sesame").finish(), 1);
    EXPECT_TRUE(bridge.shows("does it use TLS?"));
    Program stranger(line + pin + " -p hunter3");
    EXPECT_EQ(stranger.finish(), 1);
    EXPECT_THAT(stranger.output(), HasSubstr("the password is wrong"));
    Program rig(line + pin + " -p sesame");
    EXPECT_EQ(rig.finish(), 0) << rig.output();

    const net::Address http = net::parse_address(bridge.word_after("API at http://"));
    const test::Answer status = test::ask(http, "GET /status");
    EXPECT_EQ(status.at("/workers/0/name"), "farm.shed");
    EXPECT_GE(status.at("/workers/0/shares/accepted").as_int64(), 3);
    EXPECT_EQ(status.at("/node/payee"), "MadeUpPayee");
    const std::string metrics = test::ask(http, "GET /metrics").body;
    EXPECT_THAT(metrics, AllOf(HasSubstr(R"(adit_worker_blocks_total{worker="farm.shed",host="127.0.0.1"} 0)"),
                               HasSubstr("adit_bridge_ready 1")));
    EXPECT_EQ(test::ask(http, "POST /json_rpc").status, 403);

    node.change([](pool::MockNode::State& state) { state.is_away = true; });
    EXPECT_TRUE(bridge.shows("NO BLOCK CAN BE FOUND"));
    EXPECT_THAT(test::ask(http, "GET /metrics").body, HasSubstr("adit_bridge_ready 0"));
    EXPECT_THAT(bridge.close() + status.body + metrics, AllOf(Not(HasSubstr("hunter")), Not(HasSubstr("sesame"))));
}

TEST(BridgeCommand, NamesTheOptionThatCannotWork) {
    for (const auto& [flags, cause] : std::vector<std::pair<std::string, std::string>>{
             {"--node 127.0.0.1:1", "name it with -a"},
             {"-a rvn --node 127.0.0.1:1 --height 5", "--height is for made-up jobs"},
             {"-a rvn -p secret", "--rig-password"},
             {"-a rvn --rig-password=", "empty"},
             {"-a firo --node 127.0.0.1:1", "-u"},
             {"-a karlsen --node 127.0.0.1:1", "node"},
             {"--rig-tls-key key.pem", "--rig-tls-cert"},
             {"--rig-tls-cert /dev/null", "cannot read a PEM certificate"}}) {
        Program bridge("pool --listen 127.0.0.1:0 --seconds 1 " + flags);
        EXPECT_EQ(bridge.finish(), 2) << flags;
        EXPECT_THAT(bridge.errors(), HasSubstr(cause));
    }
}

}  // namespace
}  // namespace adit::cli
