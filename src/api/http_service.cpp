#include <algorithm>

#include "api/dashboard.hpp"
#include "api/metrics.hpp"
#include "api/services.hpp"
#include "api/xmrig.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "net/http.hpp"
#include "net/json_rpc.hpp"
#include "net/json_writer.hpp"

namespace adit::api {
namespace {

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

struct Status {
    int code;
    std::string_view phrase;
    std::string_view headers;  ///< That HTTP demands with this code.
};

constexpr Status status_ok{200, "OK"};
constexpr Status bad_request{400, "Bad Request"};
constexpr Status unauthorised{401, "Unauthorized", "WWW-Authenticate: Bearer\r\n"};
constexpr Status forbidden{403, "Forbidden"};
constexpr Status not_found{404, "Not Found"};

struct Response {
    std::string body;
    std::string_view type = "application/json";
    Status status = status_ok;

    Reply reply(bool has_body, bool is_last) const {
        return {fmt::format("HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: {}\r\n{}{}\r\n{}",
                            status.code, status.phrase, type, body.size(), is_last ? "close" : "keep-alive",
                            status.headers, guard_headers, has_body ? std::string_view(body) : ""),
                is_last};
    }
};

Response document(const json::value& value) {
    return {net::write_json(value) + '\n'};
}

Response refusal(const Status& status, std::string_view reason) {
    Response response = document(json::object{{"status", status.code}, {"error", reason}});
    response.status = status;
    return response;
}

std::string header_of(const net::HttpMessage& request, const std::string& name) {
    const auto header = request.headers.find(name);
    return header == request.headers.end() ? "" : header->second;
}

class HttpConversation final : public Conversation {
public:
    HttpConversation(const Access& access, const RigView& view) : access_(access), view_(view) {}

    void hear(std::string_view bytes) override {
        try {
            for (net::HttpMessage& request : reader_.feed(bytes)) requests_.push_back(std::move(request));
        } catch (const InputError& error) {
            fault_ = error.what();
        }
    }

    std::optional<Reply> next_reply() override {
        if (fault_) return refusal(bad_request, *fault_).reply(true, true);
        if (requests_.empty()) return std::nullopt;
        const net::HttpMessage request = std::move(requests_.front());
        requests_.pop_front();
        try {
            return respond(request).reply(request.method != "HEAD", !request.keep_alive);
        } catch (const InputError& error) {
            return refusal(bad_request, error.what()).reply(request.method != "HEAD", true);
        }
    }

private:
    Response respond(const net::HttpMessage& request) const {
        if (auto refused = check_site(request)) return *refused;
        const std::string path = request.target.substr(0, request.target.find('?'));
        const bool is_reading = request.method == "GET" || request.method == "HEAD";
        // The page's own files hold no figures, and it is the page that asks its user for the token.
        const auto file = std::ranges::find(page_files(), path, &PageFile::path);
        if (is_reading && file != page_files().end()) return {std::string(file->content), file->type};

        if (auto refused = check_token(request)) return *refused;
        if (is_reading) return read(path);
        if (!access_.allows_control())
            return refusal(forbidden, "The API is read-only without --http-access-token and --http-no-restricted");
        if (request.method != "POST" || path != "/json_rpc")
            return refusal(forbidden, "Only pause and resume are allowed");
        const json::value message = net::parse_message(request.body);
        return document(call(net::Field(message)));
    }

    /// Another site can point a name of its own at this address, and then a browser lets it read the replies. That
    /// gains it nothing where a token is needed.
    std::optional<Response> check_site(const net::HttpMessage& request) const {
        const std::string host = lower_case(header_of(request, "host"));
        if (access_.secret.empty() && !host.empty() && !is_own_name(net::parse_address(host, 80)))
            return refusal(forbidden,
                           "Ask by IP address or by this machine's name; other names need --http-access-token");
        const std::string origin = lower_case(header_of(request, "origin"));
        if (!origin.empty() && origin != "http://" + host && origin != "https://" + host)
            return refusal(forbidden, "Other web sites may not use this API");
        return std::nullopt;
    }

    bool is_own_name(const net::Address& address) const {
        const std::string machine = lower_case(view_.machine_name);
        return address.is_numeric() || address.host == "localhost" || address.host == machine ||
               address.host == machine + ".local" || address.host == lower_case(access_.address->host);
    }

    std::optional<Response> check_token(const net::HttpMessage& request) const {
        if (access_.secret.empty()) return std::nullopt;
        constexpr std::string_view scheme = "bearer ";
        const std::string offer = header_of(request, "authorization");
        if (offer.empty()) return refusal(unauthorised, "Send the header Authorization: Bearer TOKEN");
        if (!lower_case(offer).starts_with(scheme) || !access_.is_secret(offer.substr(scheme.size())))
            return refusal(forbidden, "The token is wrong");
        return std::nullopt;
    }

    Response read(std::string_view path) const {
        const Snapshot& snapshot = view_.snapshot;
        const bool is_restricted = !access_.allows_control();
        if (path == "/metrics") return {metrics_text(snapshot), "text/plain; version=0.0.4; charset=utf-8"};
        if (path == "/1/summary" || path == "/api.json") return document(xmrig_summary(snapshot, 1, is_restricted));
        if (path == "/2/summary") return document(xmrig_summary(snapshot, 2, is_restricted));
        if (path == "/2/backends") return document(xmrig_backends(snapshot));
        if (path == "/1/config" || path == "/2/config") return refusal(forbidden, "The configuration holds passwords");
        if (path == "/status") return document(status_document(snapshot, !is_restricted));
        if (constexpr std::string_view folder = "/history/"; path.starts_with(folder))
            if (const History::Span* span = view_.history.find(path.substr(folder.size())))
                return document(history_document(*span));
        return refusal(not_found, "Not Found");
    }

    json::object call(net::Field request) const {
        const json::value& id = request["id"].value();
        const std::string_view method = request["method"].text();
        if (method != "pause" && method != "resume")
            return net::rpc_error(id, net::rpc_no_such_method, "Method not found");
        // A slip in the parameters must not pause the whole rig.
        const net::Field parameters = request["params"];
        const bool is_for_all =
            parameters->is_null() || parameters.value() == json::object() || parameters.value() == json::array();
        const std::optional<u64> number = parameters["device"].number();
        if (!is_for_all && !view_.snapshot.has_device(number))
            return net::rpc_error(id, net::rpc_bad_parameters, R"("device" must be the number of a device in /status)");
        view_.set_paused(method == "pause", number);
        return net::rpc_result(id, json::object{{"status", "OK"}});
    }

    const Access& access_;
    const RigView& view_;
    net::HttpReader reader_{net::HttpReader::Kind::requests, max_request_body_bytes};
    std::deque<net::HttpMessage> requests_;
    std::optional<std::string> fault_;
};

}  // namespace

std::unique_ptr<Conversation> http_conversation(const Access& access, const RigView& view) {
    return std::make_unique<HttpConversation>(access, view);
}

}  // namespace adit::api
