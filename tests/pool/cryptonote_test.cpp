#include <fmt/core.h>

#include "pool/conversation.hpp"
#include "pool/url.hpp"

namespace adit::pool {
namespace {

NonceSpace nonces_given(const PoolSettings& pool, std::string_view extensions, std::string_view nonce) {
    Conversation talk(Protocol::cryptonote, pool);
    talk.answer(R"("result":)" + says::cryptonote_login(extensions));
    talk.hear(says::cryptonote_job(1, "", nonce));
    return talk.job().nonces;
}

TEST(Cryptonote, LeavesTheNicehashByteAloneWheneverAnythingAsks) {
    const NonceSpace low_bytes{0, 24};
    PoolSettings pool = test_pool("cn/0");
    EXPECT_EQ(nonces_given(pool, "", "00000000"), (NonceSpace{0, 32}));
    EXPECT_EQ(nonces_given(pool, "", "000000a5"), (NonceSpace{0xa500'0000, 24}));
    EXPECT_EQ(nonces_given(pool, "", "01000000"), low_bytes);
    EXPECT_EQ(nonces_given(pool, R"("nicehash")", "00000000"), low_bytes);
    EXPECT_EQ(nonces_given(test_pool("cn/0", {"NiceHash.com.localhost", 1}), "", "00000000"), low_bytes);
    pool.nicehash = true;
    EXPECT_EQ(nonces_given(pool, "", "00000000"), low_bytes);
}

TEST(Cryptonote, TheNicehashByteMayChangeEvenToZero) {
    Conversation talk(Protocol::cryptonote);
    talk.log_in().hear(says::cryptonote_job(1, "", "000000a5"));
    EXPECT_EQ(talk.submit(0xa5ff'fffe).at("params").at("nonce"), "feffffa5");
    talk.hear(says::cryptonote_job(2));
    EXPECT_EQ(talk.job().nonces, (NonceSpace{0, 24}));
}

TEST(Cryptonote, TheAlgorithmChangesWithTheJob) {
    Conversation talk(Protocol::cryptonote, test_pool("monero"));
    talk.log_in();
    for (const auto& [members, name] : std::vector<std::pair<std::string, std::string>>{
             {"", "cn/1"},  // The blob has version 7.
             {R"("algo":"cn/gpu")", "cn/gpu"},
             {R"("algo":"cryptonight")", "cn/0"},
             {R"("algo":"cn","variant":2)", "cn/2"},
             {R"("algo":"cn","variant":"xtl")", "cn/xtl"},
             {R"("algo":"cn/r","height":1806260,"seed_hash":"00")", "cn/r"}}) {
        talk.hear(says::cryptonote_job(1, members));
        EXPECT_EQ(talk.job().work.algorithm->name, name) << members;
    }
    EXPECT_EQ(talk.job().work.height, 1'806'260U);
}

TEST(Cryptonote, HangsUpForGoodOnAnAlgorithmThatItCannotMine) {
    for (const auto& [name, advice] : {std::pair{"rx/0", "RandomX"}, {"cn/none", "unknown"}, {"kawpow", "-a kawpow"}}) {
        Conversation talk(Protocol::cryptonote);
        talk.log_in().hear(says::cryptonote_job(1, fmt::format(R"("algo":"{}")", name)));
        EXPECT_THAT(talk.hangups, ElementsAre(HasSubstr(advice)));
        EXPECT_TRUE(talk.is_hangup_lasting);
    }
    Conversation undecided(Protocol::cryptonote, PoolSettings{});
    undecided.log_in().hear(says::cryptonote_job(1));
    EXPECT_THAT(undecided.hangups, ElementsAre(HasSubstr("give one with -a")));
}

TEST(Cryptonote, RefusesAJobThatCannotBeHashed) {
    Conversation talk(Protocol::cryptonote);
    const auto blob_of = [](size_t bytes) { return fmt::format(R"("blob":"{}")", std::string(2 * bytes, '0')); };
    talk.log_in().hear(says::cryptonote_job(1, R"("algo":"cn/r")"));
    for (const size_t bytes : {0, 42, 43, 407, 408}) talk.hear(says::cryptonote_job(1, blob_of(bytes)));
    EXPECT_THAT(talk.refusals, ElementsAre(HasSubstr("height"), HasSubstr("empty"), HasSubstr("too few for its nonce"),
                                           HasSubstr("limit of 407")));
    EXPECT_EQ(talk.tickets.size(), 2U);
}

TEST(Cryptonote, AJobOnTheSameBlockIsNotClean) {
    Conversation talk(Protocol::cryptonote);
    talk.log_in().hear(says::cryptonote_job(1));
    talk.hear(says::cryptonote_job(1, R"("job_id":"easier","target":"ffffffffffffff0f")"));
    EXPECT_FALSE(talk.job().clean);
    talk.hear(says::cryptonote_job(2));
    EXPECT_TRUE(talk.job().clean);
}

TEST(Cryptonote, PassesTheLoginOnWholeAndListsTheUsersAlgorithmFirst) {
    PoolSettings pool = test_pool("cn/gpu");
    apply_url("wallet+7.50000:rig%3Ame@localhost~cn@localhost:1", pool);
    const json::value params = Conversation(Protocol::cryptonote, pool).last_request().at("params");
    EXPECT_EQ(params.at("login"), "wallet+7.50000");
    EXPECT_EQ(params.at("pass"), "rig:me@localhost~cn");
    EXPECT_EQ(params.at("algo").at(0), "cn/gpu");
    EXPECT_EQ(params.at("algo").as_array().size(), 23U);
}

}  // namespace
}  // namespace adit::pool
