#include <gmock/gmock.h>

#include "core/error.hpp"
#include "net/http.hpp"
#include "net/http_login.hpp"
#include "net/json.hpp"
#include "support/property.hpp"

namespace adit::net {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Feeds `stream` in pieces of `step` bytes.
template <class Reader>
auto feed_in_pieces(Reader& reader, std::string_view stream, size_t step) {
    decltype(reader.feed("")) all;
    for (size_t at = 0; at < stream.size(); at += step)
        for (auto& item : reader.feed(stream.substr(at, step))) all.push_back(std::move(item));
    return all;
}

TEST(LineReader, GivesTheSameLinesHoweverTheyAreCut) {
    const std::string_view stream = "one\r\n\n \r\ntwo\nthree\nhalf";
    for (size_t step = 1; step <= stream.size(); ++step) {
        LineSplitter reader = message_splitter();
        std::vector<std::string> lines;
        for (const auto& line : feed_in_pieces(reader, stream, step)) lines.push_back(line.text);
        EXPECT_THAT(lines, ElementsAre("one", "two", "three"));
    }
}

TEST(LineReader, RefusesALongLineAtOnceAndOnlyOnce) {
    LineSplitter reader = message_splitter();
    const std::string longest(max_line_bytes, 'x');
    EXPECT_EQ(reader.feed(longest + '\n').at(0).text, longest);
    EXPECT_TRUE(reader.feed(longest + 'x').at(0).too_long);
    EXPECT_TRUE(reader.feed(longest + longest).empty());
    EXPECT_EQ(reader.feed("x\nnext\n").at(0).text, "next");
}

TEST(Json, ReadsEveryFractionExactly) {
    EXPECT_PROPERTY([] {
        const u64 bits = *rc::gen::resize(100, rc::gen::inRange<u64>(0x3d00'0000'0000'0000, 0x4300'0000'0000'0000));
        const auto value = std::bit_cast<double>(bits);
        const json::value message = parse_message(fmt::format(R"({{"a":[1,-2,{}]}})", value));
        RC_ASSERT(Field(message)["a"][2].real("it") == value);
    });
}

TEST(Json, RefusesWhatIsNotOneShallowObject) {
    const auto nested = [](size_t depth) {
        return R"({"a":)" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
    };
    EXPECT_NO_THROW(parse_message(nested(max_json_depth)));
    EXPECT_THAT([&] { parse_message(nested(max_json_depth + 1)); }, ThrowsMessage<InputError>(HasSubstr("16 levels")));
    for (const char* text : {"", "{", "{} {}", "[]", "7", "{\"a\":}"})
        EXPECT_THROW(parse_message(text), InputError) << text;
}

TEST(HttpReader, ReadsSizedAndChunkedBodiesHoweverTheyAreCut) {
    const std::string_view stream =
        "HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\none"
        "HTTP/1.1 404 Not Found\r\nTransfer-Encoding: chunked\r\n\r\n2\r\ntw\r\n1\r\no\r\n0\r\n\r\n"
        "HTTP/1.0 200 OK\r\n\r\nthree";
    for (size_t step = 1; step <= stream.size(); ++step) {
        HttpReader reader(HttpReader::Kind::responses, 100);
        const auto messages = feed_in_pieces(reader, stream, step);
        ASSERT_EQ(messages.size(), 2U) << step;
        EXPECT_EQ(messages[0].body + messages[1].body + reader.finish().value().body, "onetwothree");
        EXPECT_EQ(messages[1].status, 404U);
    }
}

TEST(HttpReader, HasLimits) {
    const auto reading = [](const std::string& stream) {
        return [=] {
            HttpReader reader(HttpReader::Kind::responses, 1_KiB);
            feed_in_pieces(reader, stream, 1000);
        };
    };
    const std::string ok = "HTTP/1.1 200 OK\r\n";
    const std::string chunked = ok + "Transfer-Encoding: chunked\r\n\r\n";
    for (const std::string& stream :
         {ok + "Content-Length: 99999999999\r\n\r\n", ok + "\r\n" + std::string(2_KiB, 'x'), chunked + "ffffffff\r\nx",
          chunked + "1;" + std::string(40_KiB, 'x'), ok + std::string(40_KiB, 'x')})
        EXPECT_THAT(reading(stream), ThrowsMessage<InputError>(HasSubstr("past the limit"))) << stream.substr(0, 60);
    EXPECT_THAT(reading("SSH-2.0-server\r\n\r\n"), ThrowsMessage<InputError>(HasSubstr("not HTTP")));
}

TEST(HttpRequest, KeepsAUsersTextInsideItsLine) {
    const std::string request =
        http_request({"::1", 80}, {"POST", http_target("/a b\r\nX: y"), "adit\r\nZ: z", "", "{}"});
    EXPECT_THAT(request, testing::StartsWith("POST /a%20b%0D%0AX:%20y HTTP/1.1\r\nHost: [::1]:80\r\n"));
    EXPECT_THAT(request, testing::Not(HasSubstr("\nZ")));
    EXPECT_THAT(request, testing::EndsWith("Content-Type: application/json\r\nContent-Length: 2\r\n\r\n{}"));
}

TEST(HttpReader, AResponseThatIsTakenInPartsHasNoLimitInAll) {
    HttpReader reader(HttpReader::Kind::responses, 8);
    reader.feed("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n");
    for (int part = 0; part < 5; ++part) {
        reader.feed("5\r\nhello\r\n");
        EXPECT_EQ(reader.take_partial_body(), "hello");
    }
    EXPECT_THROW(reader.feed("9\r\n"), InputError);
}

TEST(HttpLogin, GivesTheExampleOfTheRfcAndAnAnswerThatMonerodTook) {
    EXPECT_EQ(basic_authorization({"Aladdin", "open sesame"}), "Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==");
    DigestChallenge challenge =
        DigestChallenge::parse(
            R"(Digest qop="auth",algorithm=MD5,realm="monero-rpc",nonce="5wW9ciBYavYBbz8+GhEB7w==",stale=false)")
            .value();
    EXPECT_THAT(challenge.answer({"rig", "secret"}, "POST", "/json_rpc", "0a4f113b"),
                testing::EndsWith(R"(nc=00000001,cnonce="0a4f113b",response="daeeac425abdda4c0c2c66cf3241f8f1")"));
    EXPECT_THAT(challenge.answer({"a\"\r\nb", ""}, "GET", "/", "0"),
                testing::AllOf(HasSubstr("nc=00000002"), HasSubstr(R"(username="a\"b")")));
    EXPECT_FALSE(DigestChallenge::parse(R"(Digest qop="auth",algorithm=MD5-sess,nonce="a")"));
    EXPECT_FALSE(DigestChallenge::parse(R"(Basic realm="jsonrpc")"));
}

}  // namespace
}  // namespace adit::net
