#include "net/address.hpp"

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "net/socks5.hpp"
#include "net/tls_settings.hpp"

namespace adit::net {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Address, ReadsNamesAndBothKindsOfNumber) {
    EXPECT_EQ(parse_address("localhost:4444"), (Address{"localhost", 4444}));
    EXPECT_EQ(parse_address("localhost", 3333), (Address{"localhost", 3333}));
    EXPECT_EQ(parse_address("[::1]:0"), (Address{"::1", 0}));
    EXPECT_EQ(parse_address("[::1]", 3333).text(), "[::1]:3333");
    EXPECT_TRUE(parse_address("127.0.0.1:1").is_numeric());
    EXPECT_FALSE(parse_address("localhost:1").is_numeric());
}

TEST(Address, ShowsTheRightForm) {
    for (const auto& [text, advice] :
         std::vector<std::pair<std::string, std::string>>{{"::1:3333", "[::1]:3333"},
                                                          {"[::1", "[::1]:3333"},
                                                          {"[localhost]:1", "[::1]:3333"},
                                                          {"[::1]3333", "a colon and a port"},
                                                          {"localhost", "a colon and a port"},
                                                          {":3333", "host is missing"},
                                                          {"localhost:", "up to 65535"},
                                                          {"localhost:65536", "up to 65535"},
                                                          {"localhost:-1", "up to 65535"},
                                                          {"local\r\nhost:1", "letters"},
                                                          {std::string(256, 'a') + ":1", "at most 255"}})
        EXPECT_THAT([&] { parse_address(text); }, ThrowsMessage<InputError>(HasSubstr(advice))) << text;
}

TEST(Fingerprint, RefusesWhatIsNotThirtyTwoBytes) {
    for (const std::string& text :
         {std::string(), std::string(62, 'a'), std::string(64, 'g'), std::string("SHA256:AAAA"),
          "SHA256:" + std::string(44, 'A'), "SHA256:" + std::string(43, '!') + "="})
        EXPECT_THAT([&] { parse_fingerprint(text); }, ThrowsMessage<InputError>(HasSubstr("64 hex digits"))) << text;
}

Socks5Handshake::Step socks_step_after(const Address& destination, const std::vector<Bytes>& replies) {
    Socks5Handshake handshake(destination);
    auto step = handshake.next({});
    for (const Bytes& reply : replies) step = handshake.next(reply);
    return step.value();
}

TEST(Socks5, SendsNumbersAsNumbers) {
    EXPECT_EQ(to_hex(socks_step_after({"127.0.0.1", 3333}, {{5, 0}}).send), "050100017f0000010d05");
    EXPECT_EQ(to_hex(socks_step_after({"::1", 3333}, {{5, 0}}).send), "05010004" + std::string(31, '0') + "10d05");
}

TEST(Socks5, ReadsExactlyItsReply) {
    const Address pool{"localhost", 1};
    EXPECT_EQ(socks_step_after(pool, {{5, 0}, {5, 0, 0, 1, 127}}).receive, 5U);
    EXPECT_EQ(socks_step_after(pool, {{5, 0}, {5, 0, 0, 4, 0}}).receive, 17U);
    EXPECT_EQ(socks_step_after(pool, {{5, 0}, {5, 0, 0, 3, 9}}).receive, 11U);
}

TEST(Socks5, NamesEachRefusal) {
    const auto refusal = [](const std::vector<Bytes>& replies) {
        return [=] { socks_step_after({"localhost", 1}, replies); };
    };
    EXPECT_THAT(refusal({{'H', 'T'}}), ThrowsMessage<Error>(HasSubstr("does not speak SOCKS5")));
    EXPECT_THAT(refusal({{5, 0xff}}), ThrowsMessage<Error>(HasSubstr("wants a login")));
    EXPECT_THAT(refusal({{5, 0}, {5, 4, 0, 1, 0}}), ThrowsMessage<Error>(HasSubstr("host unreachable")));
    EXPECT_THAT(refusal({{5, 0}, {5, 9, 0, 1, 0}}), ThrowsMessage<Error>(HasSubstr("unknown error")));
    EXPECT_THAT(refusal({{5, 0}, {5, 0, 0, 7, 0}}), ThrowsMessage<Error>(HasSubstr("address type 7")));
}

}  // namespace
}  // namespace adit::net
