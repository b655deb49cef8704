#include "pool/url.hpp"

#include "core/error.hpp"
#include "pool/conversation.hpp"
#include "support/property.hpp"

namespace adit::pool {
namespace {

PoolSettings from_url(std::string_view url) {
    PoolSettings pool{.algorithm = find_algorithm("ethash"), .password = ""};
    apply_url(url, pool);
    return pool;
}

TEST(Url, SplitsTheLoginAsEthminerDoes) {
    const auto rows = std::to_array<std::array<std::string, 4>>({
        {"W.rig1:x", "W", "rig1", "x"},
        {"W.rig1:me@example.com", "W", "rig1", "me@example.com"},
        {"W:me@example.com", "W", "", "me@example.com"},
        {"acct.sub.rig1", "acct.sub", "rig1", ""},
        {"acct%2erig1:x", "acct.rig1", "", "x"},
        {"`acct.sub`:x", "acct.sub", "", "x"},
        {"me@example.com:x", "me@example", "com", "x"},
        {"W.rig1:a:b", "W", "rig1:a", "b"},
        {"W.rig1:`a:b`", "W", "rig1", "a:b"},
        {"W+50000", "W+50000", "", ""},
        {"W%41%:%4g%41", "W%41%", "", "%4g%41"},
        {"W:a://b/c?d#e", "W:a", "", "//b/c?d#e"},
    });
    for (const auto& [login, user, worker, password] : rows) {
        const PoolSettings pool = from_url("stratum://" + login + "@localhost:4444");
        EXPECT_EQ(std::tie(pool.user, pool.worker, pool.password), std::tie(user, worker, password)) << login;
        EXPECT_EQ(pool.address.text(), "localhost:4444");
    }
}

TEST(Url, EveryScheme) {
    const auto rows = std::to_array<std::tuple<std::string, Protocol, bool, u16>>({
        {"", Protocol::automatic, false, 3333},
        {"stratum://", Protocol::automatic, false, 3333},
        {"stratums://", Protocol::automatic, true, 3333},
        {"stratumss://", Protocol::automatic, true, 3333},
        {"STRATUM+TCP://", Protocol::stratum, false, 3333},
        {"stratum+ssl://", Protocol::stratum, true, 3333},
        {"stratum1+tcp://", Protocol::eth_proxy, false, 3333},
        {"stratum1+tls://", Protocol::eth_proxy, true, 3333},
        {"stratum2+tcp://", Protocol::ethereum_stratum1, false, 3333},
        {"stratum2+tls12://", Protocol::ethereum_stratum1, true, 3333},
        {"stratum3+tcp://", Protocol::ethereum_stratum2, false, 3333},
        {"stratum3+ssl://", Protocol::ethereum_stratum2, true, 3333},
        {"http://", Protocol::getwork, false, 80},
        {"getwork://", Protocol::getwork, false, 80},
        {"https://", Protocol::getwork, true, 443},
        {"daemon+http://", Protocol::daemon, false, 80},
        {"daemon+https://", Protocol::daemon, true, 443},
    });
    for (const auto& [scheme, protocol, tls, port] : rows) {
        const PoolSettings pool = from_url(" " + scheme + "localhost\r\n");
        EXPECT_EQ(std::tie(pool.protocol, pool.tls.enabled, pool.address.port), std::tie(protocol, tls, port))
            << scheme;
    }
}

TEST(Url, ThePathEndsTheLogin) {
    const PoolSettings pool = from_url("stratum://W.rig1@localhost:1/a/me%40localhost?query#fragment");
    EXPECT_EQ(Conversation(Protocol::stratum, pool).log_in().last_request().at("params").at(0),
              "W.rig1/a/me@localhost");
    EXPECT_EQ(Conversation(Protocol::eth_proxy, pool).last_request().at("params").at(0), "W/a/me@localhost");
    EXPECT_EQ(Conversation(Protocol::getwork, pool).sent.at(0).path, "/a/me@localhost");
    EXPECT_EQ(from_url("stratum://W@localhost:1/").path, "");
}

TEST(Url, LeavesAloneWhatItDoesNotMention) {
    PoolSettings pool = test_pool("cn/0", {}, Protocol::daemon);
    pool.tls.enabled = true;
    apply_url("localhost:18081", pool);
    EXPECT_EQ(pool.user + pool.worker + pool.password, "walletrig1x");
    EXPECT_EQ(display_url(pool), "daemon+https://localhost:18081");
    apply_url("stratum+tcp://localhost:1", pool);
    EXPECT_TRUE(pool.tls.enabled);
}

TEST(Url, NoErrorAndNoDisplayHoldsThePassword) {
    EXPECT_EQ(display_url(from_url("stratum2+tls://W:hunter2@[::1]:4444/me")), "stratum2+ssl://[::1]:4444");
    for (const auto& [url, cause] : std::vector<std::pair<std::string, std::string>>{
             {"stratum+tpc://W:hunter2@localhost:1", "did you mean stratum+tcp"},
             {"stratum://W:hunter2", "the port"},
             {"stratum://W:hunter2:localhost:1", "brackets"},
             {"stratum://W:hunter2@", "host is missing"},
             {"stratum://W:hunter2@localhost:0", "cannot be 0"},
             {"stratum://W:`hunter2@localhost:1", "backtick"},
             {"W:hunter2://localhost", "brackets"},
             {"W:hunter2@localhost/" + std::string(5000, 'a'), "limit"}})
        EXPECT_THAT([&] { from_url(url); },
                    testing::ThrowsMessage<InputError>(AllOf(HasSubstr(cause), Not(HasSubstr("hunter")))));
}

TEST(Url, AnyBytesSurvivePercentEncoding) {
    EXPECT_PROPERTY([](const std::string& user, const std::string& worker, const std::string& password) {
        const auto encoded = [](const std::string& text) {
            std::string escapes;
            for (const u8 byte : bytes_of(text)) escapes += fmt::format("%{:02X}", byte);
            return escapes;
        };
        const PoolSettings pool =
            from_url(encoded(user) + "." + encoded(worker) + ":" + encoded(password) + "@localhost");
        RC_ASSERT(pool.user == user && pool.worker == worker && pool.password == password);
    });
}

TEST(Url, Proxies) {
    EXPECT_EQ(parse_proxy("socks5://localhost").text(), "localhost:1080");
    EXPECT_EQ(parse_proxy("[::1]:9050").text(), "[::1]:9050");
    EXPECT_EQ(parse_proxy("9050").text(), "127.0.0.1:9050");
    EXPECT_EQ(parse_proxy("socks5://me:a@b:c@localhost:1").text(), "localhost:1");
    EXPECT_EQ(parse_proxy_login("socks5://me:a@b:c%21@localhost:1"), (net::Login{"me", "a@b:c!"}));
    EXPECT_FALSE(parse_proxy_login("localhost:1"));
    for (const std::string& login : {std::string("hunter2"), "me:hunter2" + std::string(255, '.')})
        EXPECT_THAT([&] { parse_proxy_login(login + "@localhost:1"); },
                    testing::ThrowsMessage<InputError>(Not(HasSubstr("hunter"))));
    for (const char* text : {"http://localhost:8080", "me:hunter2@localhost:0", "localhost:0", ""})
        EXPECT_THAT([&] { parse_proxy(text); }, testing::ThrowsMessage<InputError>(Not(HasSubstr("hunter"))));
}

}  // namespace
}  // namespace adit::pool
