#include "api/http_site.hpp"

#include <algorithm>
#include <deque>

#include "core/error.hpp"
#include "core/text.hpp"
#include "net/http.hpp"
#include "net/json_writer.hpp"

namespace adit::api {
namespace {

namespace json = boost::json;

/// The only body is a call of one method.
constexpr size_t max_request_body_bytes = 4_KiB;

/// The page runs only its own script and can turn no text into markup, and no other site may frame or embed a reply.
constexpr std::string_view guard_headers =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Cache-Control: no-store\r\n";

constexpr HttpStatus bad_request{400, "Bad Request"};
constexpr HttpStatus unauthorised{401, "Unauthorized", "WWW-Authenticate: Bearer\r\n"};

Reply reply_of(const Response& response, bool has_body, bool is_last) {
    const auto& [body, type, status] = response;
    return {fmt::format("HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: {}\r\n{}{}\r\n{}",
                        status.code, status.phrase, type, body.size(), is_last ? "close" : "keep-alive", status.headers,
                        guard_headers, has_body ? std::string_view(body) : ""),
            is_last};
}

std::string header_of(const net::HttpMessage& request, const std::string& name) {
    const auto header = request.headers.find(name);
    return header == request.headers.end() ? "" : header->second;
}

class HttpConversation final : public Conversation {
public:
    HttpConversation(const Access& access, Site site) : access_(access), site_(std::move(site)) {}

    void hear(std::string_view bytes) override {
        try {
            for (net::HttpMessage& request : reader_.feed(bytes)) requests_.push_back(std::move(request));
        } catch (const InputError& error) {
            fault_ = error.what();
        }
    }

    std::optional<Reply> next_reply() override {
        if (fault_) return reply_of(Response::refusal(bad_request, *fault_), true, true);
        if (requests_.empty()) return std::nullopt;
        const net::HttpMessage request = std::move(requests_.front());
        requests_.pop_front();
        try {
            return reply_of(respond(request), request.method != "HEAD", !request.keep_alive);
        } catch (const InputError& error) {
            return reply_of(Response::refusal(bad_request, error.what()), request.method != "HEAD", true);
        }
    }

private:
    Response respond(const net::HttpMessage& request) const {
        if (auto refused = check_site(request)) return *refused;
        const std::string path = request.target.substr(0, request.target.find('?'));
        const bool is_reading = request.method == "GET" || request.method == "HEAD";
        // The page's own files hold no figures, and it is the page that asks its user for the token.
        const auto file = std::ranges::find(page_files(), path == "/" ? site_.front_page : path, &PageFile::path);
        if (is_reading && file != page_files().end()) return {std::string(file->content), file->type};

        if (auto refused = check_token(request)) return *refused;
        if (is_reading) return site_.read(path);
        if (!site_.call) return Response::refusal(forbidden, "The API is read-only");
        if (!access_.allows_control())
            return Response::refusal(forbidden,
                                     "The API is read-only without --http-access-token and --http-no-restricted");
        if (request.method != "POST" || path != "/json_rpc")
            return Response::refusal(forbidden, "Only pause and resume are allowed");
        const json::value message = net::parse_message(request.body);
        return Response::document(site_.call(net::Field(message)));
    }

    /// Another site can point a name of its own at this address, and then a browser lets it read the replies. That
    /// gains it nothing where a token is needed.
    std::optional<Response> check_site(const net::HttpMessage& request) const {
        const std::string host = lower_case(header_of(request, "host"));
        if (access_.secret.empty() && !host.empty() && !is_own_name(net::parse_address(host, 80)))
            return Response::refusal(
                forbidden, "Ask by IP address or by this machine's name; other names need --http-access-token");
        const std::string origin = lower_case(header_of(request, "origin"));
        if (!origin.empty() && origin != "http://" + host && origin != "https://" + host)
            return Response::refusal(forbidden, "Other web sites may not use this API");
        return std::nullopt;
    }

    bool is_own_name(const net::Address& address) const {
        const std::string machine = lower_case(site_.machine_name);
        return address.is_numeric() || address.host == "localhost" || address.host == machine ||
               address.host == machine + ".local" || address.host == lower_case(access_.address->host);
    }

    std::optional<Response> check_token(const net::HttpMessage& request) const {
        if (access_.secret.empty()) return std::nullopt;
        constexpr std::string_view scheme = "bearer ";
        const std::string offer = header_of(request, "authorization");
        if (offer.empty()) return Response::refusal(unauthorised, "Send the header Authorization: Bearer TOKEN");
        if (!lower_case(offer).starts_with(scheme) || !access_.is_secret(offer.substr(scheme.size())))
            return Response::refusal(forbidden, "The token is wrong");
        return std::nullopt;
    }

    const Access& access_;
    Site site_;
    net::HttpReader reader_{net::HttpReader::Kind::requests, max_request_body_bytes};
    std::deque<net::HttpMessage> requests_;
    std::optional<std::string> fault_;
};

}  // namespace

Response Response::document(const json::value& value) {
    return {net::write_json(value) + '\n'};
}

Response Response::refusal(const HttpStatus& status, std::string_view reason) {
    Response response = document(json::object{{"status", status.code}, {"error", reason}});
    response.status = status;
    return response;
}

std::unique_ptr<Conversation> site_conversation(const Access& access, Site site) {
    return std::make_unique<HttpConversation>(access, std::move(site));
}

}  // namespace adit::api
