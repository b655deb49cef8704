// The dialects of Ethash and KawPow, beyond their transcripts and the quirks.

#include <fmt/core.h>

#include "pool/conversation.hpp"
#include "support/property.hpp"
#include "support/vectors.hpp"

namespace adit::pool {
namespace {

using says::seed_at;

std::string stratum2_job(std::string_view height = "1") {
    return says::call("mining.notify", fmt::format(R"(["1","{}","{}","1"])", height, says::header(1)));
}

/// Sends a job whose target is written as the vector has it.
Conversation hear_target(std::string_view dialect, const std::string& wire) {
    const auto converse = [](Protocol protocol, const std::vector<std::string>& lines) {
        Conversation talk(protocol);
        talk.log_in();
        for (const std::string& line : lines) talk.hear(line);
        return talk;
    };
    if (dialect == "eth-proxy") return converse(Protocol::eth_proxy, {says::eth_proxy_job(1, "0", wire)});
    if (dialect == "getwork") return converse(Protocol::getwork, {says::eth_proxy_job(1, "1", wire)});
    if (dialect == "stratum") return converse(Protocol::stratum, {says::plain_job(1, wire)});
    if (dialect == "kawpow") return converse(Protocol::kawpow, {says::kawpow_job(wire)});
    if (dialect == "cryptonote")
        return converse(Protocol::cryptonote, {says::cryptonote_job(1, fmt::format(R"("target":"{}")", wire))});
    if (dialect == "ethereumstratum2")
        return converse(Protocol::ethereum_stratum2,
                        {says::call("mining.set", fmt::format(R"({{"target":"{}"}})", wire)), stratum2_job()});
    return converse(Protocol::ethereum_stratum1,
                    {says::call("mining.set_difficulty", "[" + wire + "]"), says::stratum1_job(1)});
}

void expect_target(const test::Vector& vector, const Conversation& talk) {
    SCOPED_TRACE(vector.line);
    if (!vector.has("error")) {
        EXPECT_EQ(to_hex(talk.job().target.boundary()), vector.text("boundary"));
    } else if (vector.text("error") == "too large") {
        EXPECT_EQ(talk.job().target, Target()) << "2^256 is clamped";
    } else {
        EXPECT_THAT(talk.tickets, IsEmpty());
        EXPECT_EQ(talk.refusals.size(), 1U);
    }
}

TEST(Targets, EveryVectorThatTravelsOnAWireReachesItsJob) {
    size_t checked = 0;
    for (const test::Vector& vector : test::read_vectors("targets.jsonl")) {
        const std::string& kind = vector.text("kind");
        std::vector<std::string> dialects;
        if (kind == "cryptonote-target") dialects = {"cryptonote"};
        if (kind == "ethereumstratum1-difficulty") dialects = {"ethereumstratum1"};
        if (kind == "hex-target")
            for (const char* name : {"eth-proxy", "getwork", "stratum", "kawpow", "ethereumstratum2"})
                if (vector.text("dialects").find(fmt::format("\"{}\"", name)) != std::string::npos)
                    dialects.emplace_back(name);
        for (const std::string& dialect : dialects)
            expect_target(vector, hear_target(dialect, vector.text(vector.has("json") ? "json" : "wire")));
        checked += dialects.empty() ? 0 : 1;
    }
    EXPECT_GE(checked, 71U);
}

TEST(FieldFault, TargetRounding) {
    // 0xffff * 2^208 over the nearest binary64, in exact integers.
    const auto boundaries = std::to_array<std::pair<const char*, const char*>>({
        {"0.9313083637607632", "0000000112e0be826d6954679af23655e88e062dab1e6512ac1ad082923c02bf"},
        {"1.5", "00000000aaaa0000000000000000000000000000000000000000000000000000"},
        {"7", "0000000024922492492492492492492492492492492492492492492492492492"},
        {"1e-6", "000f4230bdc0000031c1146eb9d000a23c55600c62fe11023b62f063c9f1f607"},
    });
    for (const auto& [difficulty, boundary] : boundaries) {
        const Target target = hear_target("ethereumstratum1", difficulty).job().target;
        EXPECT_EQ(to_hex(target.boundary()), boundary);
        Hash256 hash = target.boundary();
        EXPECT_TRUE(target.is_met_by(hash, std::endian::big));
        ++hash.back();
        EXPECT_FALSE(target.is_met_by(hash, std::endian::big));
    }
    for (const char* difficulty : {"0", "-1"})
        EXPECT_THAT(hear_target("ethereumstratum1", difficulty).refusals, ElementsAre(HasSubstr("above zero")));
}

TEST(FieldFault, OddExtranonces) {
    for (const std::string extranonce : {"", "00", "0001", "abc", "ffffff", "0123456789abcde"}) {
        Conversation talk(Protocol::ethereum_stratum1);
        talk.log_in(extranonce).hear(says::stratum1_job(1));
        const u64 nonce = talk.job().nonces.prefix | 7;

        // A change leaves the present job and its shares alone.
        talk.hear(says::call("mining.set_extranonce", R"(["0b17c2",3])"));
        EXPECT_EQ(extranonce + talk.submit(nonce).at("params").at(2).as_string().c_str(),
                  fmt::format("{:016x}", nonce));
        talk.hear(says::stratum1_job(1));
        EXPECT_EQ(talk.job().nonces, (NonceSpace{0x0b17'c200'0000'0000, 40}));
    }
}

TEST(FieldFault, BadExtranoncesStopTheJobsUntilAGoodOneComes) {
    for (const char* extranonce : {"zz", "0123456789abcdef", "0123456789abcdef0"}) {
        Conversation talk(Protocol::ethereum_stratum1);
        talk.log_in(extranonce).hear(says::stratum1_job(1));
        EXPECT_THAT(talk.refusals, ElementsAre(HasSubstr("the extranonce")));
        talk.hear(says::call("mining.set_extranonce", R"(["01"])"));
        talk.hear(says::stratum1_job(2));
        EXPECT_EQ(talk.job().nonces.free_bits, 56U);
    }
}

TEST(Stratum, AnyExtranonceAndItsTailMakeTheNonce) {
    EXPECT_PROPERTY([](u64 nonce) {
        const std::string digits = fmt::format("{:016x}", nonce * 0x9e37'79b9'7f4a'7c15);
        const std::string extranonce = digits.substr(0, *rc::gen::resize(100, rc::gen::inRange(0, 16)));
        Conversation talk(Protocol::ethereum_stratum1);
        talk.log_in(extranonce).hear(says::stratum1_job(1));
        const u64 whole = parse_hex_number(digits, "the nonce");
        RC_ASSERT(talk.job().nonces.contains(whole));
        RC_ASSERT(extranonce + talk.submit(whole).at("params").at(2).as_string().c_str() == digits);
    });
}

TEST(Stratum, TheFirstJobDecidesTheForm) {
    Conversation plain(Protocol::ethereum_stratum1);
    plain.log_in("zz").hear(says::plain_job(1));
    EXPECT_EQ(plain.dialect->protocol(), Protocol::stratum);
    EXPECT_EQ(plain.job().nonces, NonceSpace());
    EXPECT_EQ(plain.submit(1).at("params").as_array().size(), 5U);

    Conversation nicehash(Protocol::stratum);
    nicehash.log_in().hear(says::stratum1_job(1));
    EXPECT_EQ(nicehash.dialect->protocol(), Protocol::ethereum_stratum1);
    EXPECT_EQ(nicehash.submit(0xa2ee'0000'0000'0001).at("params").at(2), "000000000001");
}

TEST(Stratum, ReturnsAJobsIdJustAsItCame) {
    Conversation talk(Protocol::ethereum_stratum1);
    talk.log_in().hear(says::call("mining.notify", fmt::format(R"([17,"{0}","{0}"])", says::zeros())));
    EXPECT_EQ(talk.submit(0).at("params").at(1), 17);
}

TEST(Stratum, TheUsersAlgorithmReadsTheSeedUnlessTheJobNamesOne) {
    const std::string job = says::stratum1_job(1, true, seed_at("etchash", 11'700'000));
    Conversation talk(Protocol::ethereum_stratum1);
    talk.log_in().hear(job);
    EXPECT_EQ(talk.job().work.table.number, 390U);
    talk.hear(R"({"algo":"etchash",)" + job.substr(1));
    EXPECT_EQ(talk.job().work.table.number, 195U);
    talk.hear(R"({"algo":"kawpow",)" + job.substr(1));
    EXPECT_THAT(talk.refusals, ElementsAre(HasSubstr("try -a kawpow")));
}

TEST(Stratum, RecognisesAKawpowPort) {
    Conversation talk(Protocol::ethereum_stratum1);
    talk.log_in().hear(says::kawpow_job("00ff", "4461663", seed_at("kawpow", 4'461'663)));
    EXPECT_THAT(talk.refusals, ElementsAre(HasSubstr("try -a kawpow")));
}

TEST(Stratum, HangsUpRatherThanMissNewTerms) {
    Conversation talk(Protocol::ethereum_stratum1);
    talk.log_in().hear("hello");
    EXPECT_THAT(talk.notes, ElementsAre(HasSubstr("not valid JSON")));
    EXPECT_THAT(talk.hangups, IsEmpty());
    talk.hear(R"({"method":"mining.set_extranonce","params":["ab)");
    EXPECT_EQ(talk.hangups.size(), 1U);
}

TEST(EthProxy, AHeightMustAgreeWithTheSeedAndTellsWhichJobsAreClean) {
    Conversation talk(Protocol::eth_proxy);
    const auto push = [&](int mark, const std::string& seed, std::string_view fourth) {
        talk.hear(fmt::format(R"({{"result":["{}","{}","ff",{}]}})", says::header(mark), seed, fourth));
    };
    talk.log_in();
    push(1, says::zeros(), R"("0x10")");
    push(2, says::zeros(), R"("0x10")");
    EXPECT_FALSE(talk.job().clean);
    push(3, says::zeros(), "true");
    EXPECT_TRUE(talk.job().clean);
    push(4, seed_at("etchash", 24'990'000), "24990001");
    EXPECT_THAT(talk.refusals, ElementsAre(HasSubstr("would fit etchash")));
}

TEST(EthProxy, APollWithoutTheHeightRepeatsThePushThatHadIt) {
    Conversation talk(Protocol::eth_proxy);
    talk.log_in().hear(fmt::format(R"({{"result":["{}","{}","ff","0x10"]}})", says::header(1), says::zeros()));
    const Work pushed = talk.job().work;
    talk.hear(says::eth_proxy_job(1));
    EXPECT_EQ(talk.job().work, pushed);
    EXPECT_FALSE(talk.job().clean);
    talk.hear(says::eth_proxy_job(2));
    EXPECT_EQ(talk.job().work.height, std::nullopt);
}

TEST(Kawpow, RefusesAJobWithNoHeightAndSaysWhatASeedWouldFit) {
    Conversation talk(Protocol::kawpow);
    talk.log_in().hear(says::plain_job(1));
    talk.hear(says::stratum1_job(1));
    EXPECT_THAT(talk.refusals, ElementsAre(HasSubstr("no height"), HasSubstr("an Ethash pool")));
    EXPECT_THAT(talk.tickets, IsEmpty());
    talk.hear(says::kawpow_job("00ff", "330001", seed_at("ethash", 330'001)));
    EXPECT_THAT(talk.notes, ElementsAre(HasSubstr("would fit ethash")));
}

TEST(Kawpow, SetTargetIsOnlyAFallback) {
    Conversation talk(Protocol::kawpow);
    talk.log_in().hear(says::kawpow_job(""));
    EXPECT_THAT(talk.refusals, ElementsAre(HasSubstr("no target")));
    talk.hear(says::call("mining.set_target", R"(["0f"])"));
    talk.hear(says::kawpow_job("ff"));
    EXPECT_EQ(talk.job().target, Target::from_hex("ff"));
    talk.hear(says::kawpow_job(""));
    EXPECT_EQ(talk.job().target, Target::from_hex("0f"));
}

TEST(EthereumStratum2, SetHoldsOnlyWhatChanged) {
    Conversation talk(Protocol::ethereum_stratum2);
    talk.log_in().hear(stratum2_job());
    EXPECT_EQ(talk.job().target, Target::from_stratum_difficulty(1));
    EXPECT_EQ(talk.dialect->heartbeat_interval(), std::chrono::seconds(10));
    talk.hear(says::call("mining.set", R"({"target":"ff","extranonce":"abc"})"));
    talk.hear(says::call("mining.set", R"({"extranonce":"","algo":"etchash"})"));
    talk.hear(stratum2_job());
    EXPECT_EQ(talk.job().target, Target::from_hex("ff"));
    EXPECT_EQ(talk.job().nonces, NonceSpace());
    EXPECT_EQ(talk.job().work.algorithm->name, "etchash");
    talk.hear(says::call("mining.set", R"({"epoch":"5"})"));
    talk.hear(stratum2_job());
    EXPECT_THAT(talk.notes, ElementsAre(HasSubstr("set epoch 5")));
    EXPECT_EQ(talk.job().work.table.number, 0U);
}

TEST(EthereumStratum2, ErrorCodesHaveClasses) {
    for (const auto& [code, accepted, stale, hangups] :
         std::vector<std::tuple<int, bool, bool, size_t>>{{200, true, false, 0},
                                                          {202, true, true, 0},
                                                          {301, false, false, 1},
                                                          {400, false, false, 0},
                                                          {500, false, false, 1}}) {
        Conversation talk(Protocol::ethereum_stratum2);
        talk.log_in().hear(stratum2_job());
        talk.submit(1);
        talk.answer(fmt::format(R"("error":{{"code":{},"message":"remark"}})", code));
        EXPECT_EQ(talk.answers.at(0).accepted, accepted) << code;
        EXPECT_EQ(talk.answers.at(0).stale, stale) << code;
        EXPECT_EQ(talk.hangups.size(), hangups) << code;
        EXPECT_EQ(talk.is_hangup_lasting, code == 500);
    }
}

TEST(EthereumStratum2, RefusesGzipFollowsReconnectAndWrapsItsIds) {
    Conversation gzip(Protocol::ethereum_stratum2);
    gzip.answer(R"("result":{"proto":"EthereumStratum/2.0.0","encoding":"gzip"})");
    EXPECT_THAT(gzip.hangups, ElementsAre(HasSubstr("gzip")));

    Conversation talk(Protocol::ethereum_stratum2);
    talk.log_in().hear(says::call("mining.reconnect", R"({"host":"localhost","port":"d80","resume":"0"})"));
    EXPECT_EQ(talk.redirects.at(0).address.port, 3456);
    for (int id = 4; id <= 65'535; ++id) talk.dialect->heartbeat();
    talk.take(talk.dialect->heartbeat());
    EXPECT_EQ(talk.last_request().at("id"), 1);
}

}  // namespace
}  // namespace adit::pool
