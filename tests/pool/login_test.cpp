// Who is paid, and who gets to see the login.

#include "core/login.hpp"

#include "core/error.hpp"
#include "pool/conversation.hpp"
#include "pool/secret.hpp"
#include "pool/url.hpp"
#include "support/property.hpp"

namespace adit::pool {
namespace {

std::string refusal_of(std::string_view user, std::string_view url = "pool.example.com:1") {
    ClientSettings settings{.pools = {{.algorithm = find_algorithm("ethash"), .user = std::string(user)}}};
    try {
        apply_url(url, settings.pools[0]);
        validate(settings);
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

TEST(Payee, NoLoginNoMiningWhereTheDialectHasOne) {
    for (const char* user : {"", " ", ".rig1", "+5000", "cfx:", "karlsen:.rig1"})
        EXPECT_THAT(refusal_of(user), HasSubstr("no wallet")) << user;
    EXPECT_EQ(refusal_of("", "http://node.example.com"), "");
}

TEST(Payee, APlaceholderIsRefused) {
    for (const char* user : {"YOUR_WALLET", "YOUR_WALLET_ADDRESS.rig1", "yourWalletHere", "0xYourAddress", "<wallet>",
                             "%WAL%.%WORKER_NAME%", "$WALLET", "{address}", "RVN_ADDRESS", "wallet_address",
                             "WALLET.rig", "RVN:YOUR_ADDRESS.rig", "cfx:WALLET.rig", "karlsen:YOUR_ADDRESS"})
        EXPECT_THAT(refusal_of(user), HasSubstr("placeholder")) << user;
    EXPECT_THAT(refusal_of("", "http://pool.example.com/YOUR_ETH_ADDRESS/rig"), HasSubstr("placeholder"));
    for (const std::string_view user : {"alice.your_rig", "wallet42", "me@yourmail.example", testnet_address.data()})
        EXPECT_EQ(refusal_of(user), "") << user;
    EXPECT_EQ(refusal_of("WALLET", "127.0.0.1:3333"), "");
    EXPECT_NE(refusal_of("YOUR_WALLET", "127.0.0.1:3333"), "");
}

TEST(Payee, AWorkerInTheUserIsPointedOutWhenTheLoginIsRefused) {
    PoolSettings pool = test_pool("ethash");
    pool.user = "0xabc.rig1:secret";
    Conversation talk(Protocol::eth_proxy, pool);
    talk.answer(R"("error":{"code":-1,"message":"Invalid login"})");
    EXPECT_THAT(talk.hangups, ElementsAre(testing::EndsWith("try -u 0xabc --worker rig1")));
}

TEST(Payee, AWorkerThatTheUserEndsInIsNotRepeated) {
    for (const auto& [user, login] : {std::pair{"W", "W.rig"},
                                      {"W.rig", "W.rig"},
                                      {"W.bigrig", "W.bigrig.rig"},
                                      {"rig", "rig.rig"},
                                      {"cfx:aa.rig", "cfx:aa.rig"},
                                      {"W.rig/me@example.com", "W.rig/me@example.com"}})
        EXPECT_EQ(stratum_login({.user = user, .worker = "rig"}), login);
}

TEST(Payee, TheColonOfAnAddressStartsNoPasswordInAUrl) {
    for (const std::string address : {"cfx:aa", "cfxtest:aa", "CFX:TYPE.USER:AA", "karlsen:qq"}) {
        for (const auto& [rest, worker, password] :
             {std::array{"", "", "x"}, {".rig", "rig", "x"}, {":pw", "", "pw"}, {".rig:pw", "rig", "pw"}}) {
            PoolSettings pool;
            apply_url("stratum+tcp://" + address + rest + "@localhost:1", pool);
            EXPECT_EQ(pool.user, address);
            EXPECT_EQ(pool.worker, worker);
            EXPECT_EQ(pool.password, password);
        }
    }
}

TEST(Secrets, OnlyTheWalletAndTheWorkerArePublic) {
    for (const auto& [login, shown] :
         {std::pair{"W.rig", "W.rig"},
          {"W.rig:secret", "W.rig:***"},
          {"W:x", "W:***"},
          {"karlsen:qq.rig:secret", "karlsen:qq.rig:***"},
          {"CFX:TYPE.USER:AA.rig", "CFX:TYPE.USER:AA.rig"},
          {"W.rig/me@example.com", "W.rig/***"},
          {"ICX:hx0123456789abcdef0123456789abcdef.rig#ref:pw", "ICX:hx0123456789abcdef0123456789abcdef.rig#ref:***"}})
        EXPECT_EQ(public_login(login), shown);
    PoolSettings pool;
    for (const auto& [url, worker] : {std::pair{"W.rig1:a:b@localhost:1", "rig1"}, {"W:pa.ss:word@localhost:1", ""}}) {
        apply_url(url, pool);
        EXPECT_EQ(public_worker(pool), worker);
    }
}

TEST(Secrets, NoDialectRepeatsOneThatAPoolEchoes) {
    for (size_t number = 1; number < protocol_count; ++number) {
        const auto protocol = static_cast<Protocol>(number);
        if (uses_http(protocol)) continue;
        SCOPED_TRACE(protocol_name(protocol));
        PoolSettings pool = test_pool(usual_algorithm(protocol));
        pool.user = "W.rig:Secret-1";
        pool.worker = "";
        pool.password = "Secret-2";
        pool.path = "/Secret-3@example.com";
        Conversation talk(protocol, pool);
        talk.log_in();
        for (const event::Send& sent : std::vector(talk.sent))
            talk.hear(serialize(json::object{{"id", 999}, {"error", sent.body + " secret-1"}}));
        ASSERT_THAT(talk.notes, testing::Contains(HasSubstr("W.rig:***")));
        EXPECT_THAT(talk.notes, testing::Each(Not(HasSubstr("ecret"))));
    }
}

TEST(Url, TheHostIsTheOneSensibleReadingOrARefusal) {
    for (const auto& [url, host] :
         {std::pair{"stratum://W@pool.example.com:4444/rig/me@example.org", "pool.example.com:4444"},
          {"W.rig/me@example.org@pool.example.com:4444", "pool.example.com:4444"},
          {"W.rig#code@pool.example.com:4444", "pool.example.com:4444"},
          {"W@pool.example.com:4444?mail=me@example.org", "pool.example.com:4444"},
          {"W.rig:`12/ab`@pool.example.com", "pool.example.com:3333"}}) {
        PoolSettings pool;
        apply_url(url, pool);
        EXPECT_EQ(pool.address.text(), host) << url;
    }
    for (const char* url : {"pool.example.com:4444/me@example.org", "W@pool.example.com/me@example.org",
                            "pool.example.com:4444@W", "W@pool.example.com:4444/me@example.org:25",
                            "W@pool.example.com:44x4/me@example.org", "http://node.example.com/0xab/me@example.org"})
        EXPECT_THAT(refusal_of("W", url), HasSubstr("two ways")) << url;
    for (const char* url : {"3333", "010.0.0.1:1", "10.1:1", "0xabc:1"})
        EXPECT_THAT(refusal_of("W", url), HasSubstr("four numbers")) << url;
}

TEST(Url, AnAddressInThePathNeverBecomesTheHost) {
    EXPECT_PROPERTY([] {
        const auto piece = rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab1.:/@#?")));
        PoolSettings pool;
        try {
            apply_url(*piece + "@pool.example.com:4444/" + *piece + "@example.org", pool);
        } catch (const InputError&) {
            return;
        }
        RC_ASSERT(pool.address.text() == "pool.example.com:4444");
    });
}

TEST(Url, AMistypedSchemeNeverBecomesALogin) {
    for (const std::string start : {"stratum+ssl:/", "stratum+ssl//", "ssl:", "stratum+tcp://stratum+ssl://"})
        EXPECT_THAT(refusal_of("", start + "W.rig:secret@localhost:1"),
                    AllOf(HasSubstr("one scheme"), Not(HasSubstr("secret"))));
}

TEST(Secrets, AFieldOfAPasswordIsHiddenToo) {
    const PoolSettings pool{.password = "rig:me@example.org,p\xc3\xa9SECRETPW"};
    EXPECT_EQ(hide_secrets("bad me@example.org and p\\u00e9SECRETPW", pool), "bad *** and p\\u00e9***");
}

TEST(Url, AdviceOnASchemeIsNeverTowardClearText) {
    for (const char* scheme : {"ssl", "tls"}) {
        PoolSettings pool;
        apply_url(scheme + std::string("://localhost:1"), pool);
        EXPECT_TRUE(pool.tls.enabled);
    }
    for (const char* scheme :
         {"stratum+tsl", "stratum-ssl", "stratum+sl", "tls+stratum", "ethproxy+sl", "stratums+tcp", "htps", "sssl"})
        EXPECT_THAT(refusal_of("W", scheme + std::string("://localhost:1")),
                    testing::ContainsRegex("did you mean [a-z0-9+]*(ssl|tls|ms|mss|https)://"));
}

}  // namespace
}  // namespace adit::pool
