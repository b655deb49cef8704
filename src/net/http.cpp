#include "net/http.hpp"

#include <utility>
#include <variant>

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::net {
namespace {

namespace http = boost::beast::http;
using RequestParser = http::request_parser<http::string_body>;
using ResponseParser = http::response_parser<http::string_body>;

/// For a message's header, and for the line that opens a chunk.
constexpr u32 max_header_bytes = 16_KiB;

HttpMessage take_message(RequestParser& parser) {
    auto& message = parser.get();
    HttpMessage request{.target = std::string(message.target()),
                        .body = std::move(message.body()),
                        .keep_alive = parser.keep_alive(),
                        .method = std::string(message.method_string())};
    for (const auto& field : message) {
        const auto [header, is_new] = request.headers.try_emplace(lower_case(field.name_string()));
        header->second.append(is_new ? "" : ", ").append(field.value());
    }
    return request;
}

HttpMessage take_message(ResponseParser& parser) {
    auto& message = parser.get();
    HttpMessage response{
        .status = message.result_int(), .body = std::move(message.body()), .keep_alive = parser.keep_alive()};
    for (const auto& field : message)
        if (field.name() == http::field::www_authenticate) response.challenges.emplace_back(field.value());
    return response;
}

}  // namespace

struct HttpReader::State {
    State(Kind message_kind, size_t body_limit) : kind(message_kind), max_body_bytes(body_limit) { start_message(); }

    /// Beast's parsers read one message each.
    void start_message() {
        if (kind == Kind::requests)
            parser.emplace<RequestParser>();
        else
            parser.emplace<ResponseParser>();
        std::visit(
            [&](auto& fresh) {
                fresh.header_limit(max_header_bytes);
                fresh.body_limit(max_body_bytes);
            },
            parser);
    }

    template <class Parser>
    std::optional<HttpMessage> parse(Parser& current) {
        while (!unread.empty() && !current.is_done()) {
            boost::system::error_code error;
            unread.erase(0, current.put(boost::asio::const_buffer(unread.data(), unread.size()), error));
            if (error == http::error::need_more && unread.size() <= max_header_bytes) break;
            if (error == http::error::body_limit)
                throw InputError("an HTTP body is past the limit of {}", format_size(max_body_bytes));
            if (error == http::error::need_more || error == http::error::header_limit)
                throw InputError("an HTTP header is past the limit of {}", format_size(max_header_bytes));
            if (error) throw InputError("what came is not HTTP ({})", error.message());
        }
        return current.is_done() ? std::optional(take_message(current)) : std::nullopt;
    }

    Kind kind;
    size_t max_body_bytes;
    std::variant<RequestParser, ResponseParser> parser;
    std::string unread;
};

HttpReader::HttpReader(Kind kind, size_t max_body_bytes) : state_(std::make_unique<State>(kind, max_body_bytes)) {}

HttpReader::~HttpReader() = default;

std::vector<HttpMessage> HttpReader::feed(std::string_view bytes) {
    state_->unread += bytes;
    std::vector<HttpMessage> messages;
    while (auto message = std::visit([&](auto& parser) { return state_->parse(parser); }, state_->parser)) {
        messages.push_back(std::move(*message));
        state_->start_message();
    }
    return messages;
}

std::string HttpReader::take_partial_body() {
    auto* parser = std::get_if<ResponseParser>(&state_->parser);
    if (!parser || !parser->is_header_done() || parser->get().result() != http::status::ok) return {};
    parser->body_limit(state_->max_body_bytes);
    return std::exchange(parser->get().body(), {});
}

std::optional<HttpMessage> HttpReader::finish() {
    auto* parser = std::get_if<ResponseParser>(&state_->parser);
    if (!parser || !parser->is_header_done() || !parser->need_eof()) return std::nullopt;
    return take_message(*parser);
}

std::string http_target(std::string_view path) {
    std::string escaped;
    for (const char c : path) {
        const bool is_safe = c > ' ' && c <= '~' && c != '#' && c != '?' && c != '%';
        escaped += is_safe ? std::string(1, c) : fmt::format("%{:02X}", static_cast<u8>(c));
    }
    return escaped.empty() ? "/" : escaped;
}

std::string http_request(const Address& server, const HttpRequest& request) {
    std::string text = fmt::format("{} {} HTTP/1.1\r\nHost: {}\r\nUser-Agent: {}\r\n", request.method, request.target,
                                   server.text(), printable(request.agent));
    if (!request.authorization.empty()) text += fmt::format("Authorization: {}\r\n", request.authorization);
    if (request.method != "GET")
        text += fmt::format("Content-Type: application/json\r\nContent-Length: {}\r\n", request.body.size());
    return text.append("\r\n").append(request.body);
}

std::string http_response(std::string_view body) {
    return fmt::format("HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{}", body.size(),
                       body);
}

}  // namespace adit::net
