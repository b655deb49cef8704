#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "net/address.hpp"

namespace adit::net {

/// As much of an HTTP/1 message as JSON-RPC and the monitor need.
struct HttpMessage {
    unsigned status = 0;  ///< Of a response.
    std::string target;   ///< Of a request.
    std::string body;
    bool keep_alive = false;
    std::string method;                          ///< Of a request.
    std::map<std::string, std::string> headers;  ///< Of a request, named in lower case. Commas join repeated ones.
    std::vector<std::string> challenges;         ///< Of a response: each WWW-Authenticate.
};

/// Cuts a stream into HTTP messages, chunked or not, in bounded memory. It owns no socket.
class HttpReader {
public:
    enum class Kind { requests, responses };

    HttpReader(Kind kind, size_t max_body_bytes);
    ~HttpReader();

    /// The messages that `bytes` completes. Throws InputError, and is of no more use then.
    std::vector<HttpMessage> feed(std::string_view bytes);

    /// What has come of the body of an unfinished 200 OK. The limit starts anew, so such a response may never end.
    std::string take_partial_body();

    /// The response that the end of the stream completes, if there is one.
    std::optional<HttpMessage> finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

struct HttpRequest {
    std::string_view method;
    std::string target;  ///< As http_target() gives it.
    std::string_view agent;
    std::string authorization;
    std::string_view body;  ///< JSON, or nothing.
};

/// `path` with whatever could break a line escaped.
std::string http_target(std::string_view path);

std::string http_request(const Address& server, const HttpRequest& request);

/// 200 OK with JSON.
std::string http_response(std::string_view body);

}  // namespace adit::net
