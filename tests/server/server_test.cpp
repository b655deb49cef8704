// The local pool, spoken to by hand. The pool's tests mine against it in every dialect.

#include "server/server.hpp"

#include <atomic>
#include <set>
#include <thread>

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "hash/keccak.hpp"
#include "net/wire.hpp"
#include "support/fake_clock.hpp"

namespace adit::server {
namespace {

using namespace std::chrono_literals;
using boost::json::value;
using test::eventually;
using test::Wire;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Digest toy_digest(Bytes input, u64 nonce) {
    input.resize(input.size() + 8);
    store(&input[input.size() - 8], nonce);
    const Hash256 mix = keccak::hash256(input);
    return {.hash = keccak::hash256(mix), .mix = mix};
}

/// Takes no time, or while it is held, as long as a light cache might.
struct ToyHasher : Hasher {
    Digest hash(const Work& work, u64 nonce, const std::stop_token& stop) override {
        ++calls;
        eventually([&] { return !is_held || stop.stop_requested(); });
        throw_if_stopped(stop);
        if (is_out_of_memory) throw OutOfMemory("no room");
        return toy_digest(work.input, nonce);
    }

    std::atomic<bool> is_held = false;
    std::atomic<bool> is_out_of_memory = false;
    std::atomic<int> calls = 0;
};

std::string text_at(const value& message, std::string_view pointer) {
    return message.at_pointer(pointer).as_string().c_str();
}

struct LocalPool : testing::Test, Listener {
    test::FakeClock clock;

    void start(std::string_view algorithm, u64 difficulty = 1, u64 height = 0) {
        Settings settings{{"127.0.0.1", 0}, &find_algorithm(algorithm), height, difficulty, 0s, 2, 3};
        settings.share_interval = share_interval;
        settings.password = password;
        server.emplace(settings, hasher, *this);
    }

    static value ask(Wire& wire, std::string_view method, std::string_view params) {
        wire.say(fmt::format(R"({{"id":1,"method":"{}","params":{}}})", method, params));
        return wire.hear();
    }

    /// Logs in with eth-proxy, and keeps the job's header.
    Wire log_in() {
        Wire wire(server->address());
        ask(wire, "eth_submitLogin", R"(["wallet"])");
        header = text_at(ask(wire, "eth_getWork", "[]"), "/result/0");
        return wire;
    }

    Digest digest_of(u64 nonce) const { return toy_digest(parse_hex(header, ""), nonce); }

    std::string share(u64 nonce, u64 nonce_of_mix) const {
        return fmt::format(R"(["0x{:016x}","{}","0x{}"])", nonce, header, to_hex(digest_of(nonce_of_mix).mix));
    }

    /// "ok", or the error's text.
    static std::string verdict(const value& reply) {
        return reply.at("error").is_null() ? "ok" : text_at(reply, "/error/message");
    }
    std::string submit(Wire& wire, u64 nonce) const {
        return verdict(ask(wire, "eth_submitWork", share(nonce, nonce)));
    }

    std::array<u64, 4> counts() const {
        const Counts now = server->counts();
        return {now.accepted, now.stale, now.invalid, now.duplicate};
    }

    /// The server must end while its listener is still whole.
    void TearDown() override { server.reset(); }

    void on_disconnect(const Miner&, const std::string&) override { ++disconnections; }

    Seconds share_interval{};
    std::string password;
    ToyHasher hasher;
    std::atomic<int> disconnections = 0;
    std::string header;
    std::optional<Server> server;
};

TEST_F(LocalPool, JudgesEveryShare) {
    start("ethash", 2);
    Wire wire = log_in();
    u64 good = 0;
    u64 bad = 0;
    while (digest_of(good).hash[0] >= 0x80) ++good;
    while (digest_of(bad).hash[0] <= 0x80) ++bad;

    EXPECT_THAT(submit(wire, bad), HasSubstr("above the target"));
    EXPECT_THAT(verdict(ask(wire, "eth_submitWork", share(good, bad))), HasSubstr("mix hash is wrong"));
    EXPECT_EQ(submit(wire, good), "ok") << "a false claim does not use up the nonce";
    Wire other = log_in();
    EXPECT_THAT(submit(other, good), HasSubstr("duplicate"));
    EXPECT_THAT(verdict(ask(wire, "eth_submitWork", fmt::format(R"(["0x1","{0}","{0}"])", header))),
                HasSubstr("16 hex digits"));
    header.back() = header.back() == '0' ? '1' : '0';
    EXPECT_THAT(submit(wire, good), HasSubstr("not that of the job"));
    header = std::string(64, 'f');
    EXPECT_THAT(submit(wire, good), HasSubstr("no such job"));
    EXPECT_EQ(counts(), (std::array<u64, 4>{1, 0, 5, 1}));
}

TEST_F(LocalPool, CreditsTheLastFewJobsAndRaisesTheHeight) {
    start("ethash", 1, 29'998);
    Wire wire = log_in();
    std::vector<std::string> heights;
    std::set<std::string> seeds;
    for (u64 job = 2; job <= 5; ++job) {
        server->set_difficulty(1000);
        const value push = wire.hear();
        heights.push_back(text_at(push, "/result/3"));
        seeds.insert(text_at(push, "/result/1"));
        EXPECT_EQ(Target::from_hex(text_at(push, "/result/2")), Target::from_difficulty(1000));
        EXPECT_THAT(submit(wire, job), HasSubstr(job < 5 ? "ok" : "expired"));
    }
    EXPECT_THAT(heights, testing::ElementsAre("0x752e", "0x752f", "0x752f", "0x7530"));
    EXPECT_EQ(seeds.size(), 2U);
    EXPECT_EQ(counts(), (std::array<u64, 4>{0, 4, 0, 0}));
}

TEST_F(LocalPool, SendsJobsByTheClock) {
    server.emplace(Settings{.listen = {"127.0.0.1", 0}, .algorithm = &find_algorithm("cn/0")}, hasher, *this);
    Wire wire(server->address());
    std::set<std::string> blobs{text_at(ask(wire, "login", R"({"login":"w"})"), "/result/job/blob")};
    for (int i = 0; i < 3; ++i) {
        // By this answer the timer for the next job runs.
        ask(wire, "keepalived", "{}");
        clock.advance(Settings().job_interval);
        blobs.insert(text_at(wire.expect("job"), "/params/blob"));
    }
    EXPECT_EQ(blobs.size(), 4U);
}

TEST_F(LocalPool, GivesEachCryptonoteMinerItsOwnBlobAndChecksItsResult) {
    start("cn/0");
    std::set<Bytes> blobs;
    for (int miner = 0; miner < 2; ++miner) {
        Wire wire(server->address());
        const value job = ask(wire, "login", R"({"login":"w"})").at("result").at("job");
        const Bytes blob = parse_hex(text_at(job, "/blob"), "");
        blobs.insert(blob);
        const auto submit_result = [&](const Hash256& hash) {
            return verdict(ask(wire, "submit",
                               fmt::format(R"({{"job_id":"{}","nonce":"07000000","result":"{}"}})",
                                           text_at(job, "/job_id"), to_hex(hash))));
        };
        EXPECT_THAT(submit_result({}), HasSubstr("the hash is wrong"));
        EXPECT_EQ(submit_result(toy_digest(blob, 7).hash), "ok");
    }
    EXPECT_EQ(blobs.size(), 2U);
}

TEST_F(LocalPool, WritesAHardCryptonoteTargetInEightBytes) {
    start("cn/0", 10'000'000'000);
    Wire wire(server->address());
    const Target target =
        Target::from_cryptonote_hex(text_at(ask(wire, "login", R"({"login":"w"})"), "/result/job/target"));
    EXPECT_NEAR(target.difficulty(), 1e10, 10);
}

TEST_F(LocalPool, HoldsEachKawpowMinerToItsExtranonce) {
    start("kawpow");
    Wire first(server->address());
    Wire second(server->address());
    const std::string extranonce = text_at(ask(first, "mining.subscribe", "[]"), "/result/1");
    EXPECT_NE(text_at(ask(second, "mining.subscribe", "[]"), "/result/1"), extranonce);
    EXPECT_EQ(verdict(ask(second, "mining.submit", "[]")), "Unauthenticated");

    ask(second, "mining.authorize", R"(["w","x"])");
    second.expect("mining.set_target");
    const value job = second.expect("mining.notify");
    header = text_at(job, "/params/1");
    const u64 foreign = parse_hex_number(extranonce, "") << 48;
    EXPECT_THAT(
        verdict(ask(second, "mining.submit",
                    fmt::format(R"(["w","{}",{})", text_at(job, "/params/0"), share(foreign, foreign).substr(1)))),
        HasSubstr("extranonce"));
}

TEST_F(LocalPool, HoldsAnErgoOrKarlsenMinerToItsExtranonce) {
    for (const auto& [algorithm, own, foreign] :
         {std::array{"autolykos2", R"("000000000007","undefined","0001000000000007")",
                     R"("000000000008","undefined","0002000000000008")"},
          {"karlsenhashv2", R"("0x0001000000000007")", R"("0x0002000000000008")"}}) {
        start(algorithm);
        Wire wire(server->address());
        ask(wire, "mining.subscribe", "[]");
        ask(wire, "mining.authorize", R"(["w","x"])");
        while (wire.hear().at("method") != "mining.notify") continue;
        const auto send = [&](const char* nonce) {
            return verdict(ask(wire, "mining.submit", fmt::format(R"(["w","1",{}])", nonce)));
        };
        EXPECT_THAT(send(foreign), HasSubstr("extranonce 0001"));
        EXPECT_THAT(send(own), "ok");
        EXPECT_EQ(send(own), "duplicate share");
    }
}

TEST_F(LocalPool, RefusesAConfluxShareInAnArray) {
    start("octopus");
    Wire wire(server->address());
    ask(wire, "mining.subscribe", R"(["cfx:w",""])");
    header = text_at(wire.expect("mining.notify"), "/params/2");
    const auto send = [&](const std::string& nonce) {
        return ask(wire, "mining.submit", fmt::format(R"(["cfx:w","{0}","0x{1}","{0}"])", header, nonce)).at("result");
    };
    EXPECT_EQ(send("7"), boost::json::array{value(true)});
    EXPECT_EQ(send(std::string(63, '0') + "7"), (boost::json::array{false, "duplicate share"}));
    EXPECT_EQ(send(std::string(17, '1')),
              (boost::json::array{false, "the nonce must have 1 to 16 hex digits, not 17"}));
}

TEST_F(LocalPool, AnswersAnIronFishMinerWithCalls) {
    start("fishhash");
    Wire wire(server->address());
    const auto send = [&](std::string_view method, std::string_view body) {
        wire.say(fmt::format(R"({{"id":9,"method":"mining.{}","body":{{{}}}}})", method, body));
        return wire.hear();
    };
    EXPECT_THAT(text_at(send("subscribe", R"("version":2)"), "/error/message"), HasSubstr("version 3"));
    EXPECT_EQ(
        text_at(send("subscribe", R"("version":3,"publicAddress":"w","extend":["mining.submitted"])"), "/body/xn"),
        "0001");
    wire.expect("mining.set_target");
    EXPECT_EQ(text_at(wire.expect("mining.notify"), "/body/header").size(), 360U);
    EXPECT_EQ(send("submit", R"("miningRequestId":1,"randomness":"0001000000000007")").at("body"),
              (value{{"id", 9}, {"result", true}}));
    EXPECT_THAT(text_at(send("submit", R"("miningRequestId":1,"randomness":"0002000000000007")"), "/body/message"),
                HasSubstr("extranonce"));
}

TEST_F(LocalPool, ALongHashStallsNeitherItsSocketsNorItsEnd) {
    hasher.is_held = true;
    start("ethash");
    Wire wire = log_in();
    for (u64 nonce = 0; nonce < 5; ++nonce)
        wire.say(fmt::format(R"({{"id":2,"method":"eth_submitWork","params":{}}})", share(nonce, nonce)));
    EXPECT_TRUE(eventually([&] { return hasher.calls == 3; })) << "each thread takes one";
    EXPECT_TRUE(ask(wire, "eth_getWork", "[]").at("result").is_array());
    server->stop();
    EXPECT_EQ(wire.read_to_end(), "");
}

TEST_F(LocalPool, HoldsAFloodBackAndLosesNoShareOfIt) {
    constexpr u64 flood = 20'000;
    hasher.is_held = true;
    start("ethash");
    Wire wire = log_in();
    std::string lines;
    for (u64 nonce = 0; nonce < flood; ++nonce)
        lines += fmt::format(R"({{"id":2,"method":"eth_submitWork","params":{}}})", share(nonce, nonce)) + '\n';
    // A malformed share is counted as soon as it is read.
    lines += "{\"id\":3,\"method\":\"eth_submitWork\"}\n";
    const std::jthread sender([&] { wire.write(lines); });
    // Another miner's many answers show that the server has had every chance to read on.
    Wire other = log_in();
    for (int i = 0; i < 3000; ++i) ask(other, "eth_getWork", "[]");
    EXPECT_EQ(server->counts().invalid, 0U) << "the flood was read into memory";
    hasher.is_held = false;
    for (u64 reply = 0; reply <= flood; ++reply) wire.read_until("\n");
    EXPECT_EQ(counts(), (std::array<u64, 4>{flood, 0, 1, 0}));
}

TEST_F(LocalPool, SlowAFullJobIsReplacedOnceAndStillCredited) {
    constexpr u64 limit = 250'000;
    constexpr u64 batch = 50;
    start("ethash");
    Wire wire = log_in();
    u64 pushes = 0;
    for (u64 nonce = 0; nonce < limit + batch;) {
        std::string lines;
        for (u64 i = 0; i < batch; ++i, ++nonce)
            lines += fmt::format(R"({{"id":2,"method":"eth_submitWork","params":{}}})", share(nonce, nonce)) + '\n';
        wire.write(lines);
        for (u64 answers = 0; answers < batch;) ++(wire.read_until("\n").starts_with(R"({"id":0)") ? pushes : answers);
    }
    EXPECT_EQ(pushes, 1U);
    EXPECT_EQ(submit(wire, limit + batch), "ok");
}

TEST_F(LocalPool, ClosesAnHttpConnectionAfterItsAnswerIfAskedTo) {
    start("ethash");
    log_in();
    const auto post = [&](std::string_view version, std::string_view method, std::string_view params) {
        const std::string body = fmt::format(R"({{"id":1,"method":"{}","params":{}}})", method, params);
        Wire wire(server->address());
        wire.write(fmt::format("POST / {}\r\nContent-Length: {}\r\n\r\n{}", version, body.size(), body));
        return wire.read_to_end();
    };
    EXPECT_THAT(post("HTTP/1.0", "eth_getWork", "[]"), HasSubstr(header));
    EXPECT_THAT(post("HTTP/1.1\r\nConnection: close", "eth_submitWork", share(1, 1)), HasSubstr(R"("result":true)"));
}

TEST_F(LocalPool, JudgesTheSharesOfAMinerThatHasLeft) {
    hasher.is_held = true;
    start("ethash");
    Wire wire = log_in();
    wire.say(fmt::format(R"({{"id":2,"method":"eth_submitWork","params":{}}})", share(1, 1)));
    wire.close();
    EXPECT_TRUE(eventually([&] { return hasher.calls == 2; }));
    hasher.is_held = false;
    EXPECT_TRUE(eventually([&] { return disconnections == 1; }));
    EXPECT_EQ(server->counts().accepted, 1U);
}

TEST_F(LocalPool, HangsUpOnAMinerThatDoesNotLogIn) {
    start("ethash");
    Wire silent(server->address());
    Wire wire = log_in();
    clock.advance(30s);
    EXPECT_EQ(silent.read_to_end(), "");
    EXPECT_EQ(submit(wire, 1), "ok");
}

TEST_F(LocalPool, GivesNoWorkWithoutThePasswordInAnyDialect) {
    password = "hunter2";
    const auto call = [](std::string_view method, std::string_view params) {
        return fmt::format(R"({{"id":1,"method":"{}","params":{}}})", method, params) + '\n';
    };
    const std::string authorise = call("mining.authorize", R"(["w","@"])");
    const std::string stratum = call("mining.subscribe", "[]") + authorise;
    const std::string get_work = call("eth_getWork", "[]");
    const std::string eth_proxy =
        call("eth_submitLogin", "[]") + get_work + call("eth_submitLogin", R"(["w","@"])") + get_work;
    for (const auto& [algorithm, opening, mark] : std::vector<std::array<std::string, 3>>{
             {"ethash", stratum, "notify"},
             {"ethash", call("mining.hello", "{}") + authorise, "notify"},
             {"ethash", eth_proxy, "0x"},
             {"ethash", fmt::format("POST /w/@ HTTP/1.1\r\nContent-Length: {}\r\n\r\n{}", get_work.size(), get_work),
              "0x"},
             {"kawpow", call("mining.subscribe", "[]") + call("mining.authorize", R"(["w.rig:@","x"])"), "notify"},
             {"autolykos2", stratum, "set_difficulty\",\"params"},
             {"karlsenhashv2", stratum, "notify"},
             {"octopus", call("mining.subscribe", R"(["cfx:w","@"])"), "notify"},
             {"fishhash",
              R"({"id":1,"method":"mining.subscribe","body":{"version":3,"publicAddress":"w","name":"rig:@"}})",
              "notify"},
             {"cn/0", call("login", "{}") + call("getjob", "{}") + call("login", R"({"login":"w","pass":"@"})"),
              "blob"}}) {
        SCOPED_TRACE(opening);
        start(algorithm);
        const auto open_with = [this, text = opening](std::string_view guess) {
            Wire wire(server->address());
            wire.write(std::string(text).replace(text.find('@'), 1, guess));
            return wire;
        };
        EXPECT_THAT(open_with("hunter").read_to_end(), AllOf(HasSubstr("password is wrong"), Not(HasSubstr(mark))));
        EXPECT_THAT(server->workers(), testing::IsEmpty());
        open_with(password).read_until(mark);
        EXPECT_THAT(server->workers().at(0).name, Not(HasSubstr("hunter")));
    }
}

TEST_F(LocalPool, RaisesTheDifficultyOfAFastMinerAndStillTakesWhatWasOnItsWay) {
    share_interval = 10s;
    start("ethash");
    Wire wire = log_in();
    clock.advance(1s);
    for (u64 nonce = 0; nonce < 16; ++nonce) EXPECT_EQ(submit(wire, nonce), "ok");
    const value push = wire.hear();
    EXPECT_EQ(text_at(push, "/result/0"), header);
    EXPECT_EQ(Target::from_hex(text_at(push, "/result/2")), Target::from_difficulty(160));
    for (u64 nonce = 16; nonce < 24; ++nonce) EXPECT_EQ(submit(wire, nonce), "ok");
    EXPECT_EQ(server->workers().at(0).difficulty, 160U);
}

TEST_F(LocalPool, LowersTheDifficultyOfASilentMinerWithAJobIdThatItHasNotSeen) {
    share_interval = 10s;
    start("cn/0", 1200);
    Wire wire(server->address());
    const value first = ask(wire, "login", R"({"login":"w"})").at("result").at("job");
    clock.advance(60s);
    const value second = wire.expect("job").at("params");
    EXPECT_NEAR(Target::from_cryptonote_hex(text_at(second, "/target")).difficulty(), 100, 1);
    EXPECT_NE(second.at("job_id"), first.at("job_id"));

    const Bytes blob = parse_hex(text_at(second, "/blob"), "");
    u32 nonce = 0;
    while (toy_digest(blob, nonce).hash.back() != 1) ++nonce;
    EXPECT_EQ(verdict(ask(wire, "submit",
                          fmt::format(R"({{"job_id":"{}","nonce":"{}","result":"{}"}})", text_at(second, "/job_id"),
                                      to_hex(bytes_of(std::array{nonce})), to_hex(toy_digest(blob, nonce).hash)))),
              "ok");
}

TEST_F(LocalPool, DoesNotBlameTheMinerForItsOwnFailure) {
    hasher.is_out_of_memory = true;
    start("ethash");
    Wire wire = log_in();
    EXPECT_THAT(submit(wire, 1), HasSubstr("cannot check"));
    EXPECT_EQ(counts(), (std::array<u64, 4>{}));
}

TEST_F(LocalPool, SaysWhatIsWrongWithARequestAndServesTheNextMiner) {
    start("ethash");
    for (const auto& [request, reason] : std::vector<std::pair<std::string, std::string>>{
             {"hello", "not valid JSON"},
             {std::string(100, '['), "16 levels"},
             {std::string(65'537, 'x'), "limit of 64 KiB"},
             {R"({"id":[1]})", "its id"},
             {R"({"id":1,"method":"login"})", "unknown method"},
             {"POST / HTTP/1.1\r\nContent-Length: 70000\r\n\r", "limit of 64 KiB"}}) {
        Wire wire(server->address());
        wire.say(request);
        EXPECT_THAT(wire.read_until("}}"), HasSubstr(reason));
    }
    Wire wire = log_in();
    EXPECT_EQ(submit(wire, 1), "ok");
}

TEST_F(LocalPool, RefusesSettingsThatCannotWork) {
    EXPECT_THAT([&] { start("ethash", 0); }, testing::ThrowsMessage<InputError>(HasSubstr("difficulty")));
    EXPECT_THAT([&] { start("ethash", 1, 1'000'000'000); },
                testing::ThrowsMessage<InputError>(HasSubstr("limit of epoch")));
    start("ethash");
    const Settings taken{.listen = server->address(), .algorithm = &find_algorithm("ethash")};
    EXPECT_THAT([&] { Server(taken, hasher, *this).stop(); },
                testing::ThrowsMessage<Error>(HasSubstr("cannot listen on 127.0.0.1")));
}

}  // namespace
}  // namespace adit::server
