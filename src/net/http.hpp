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
};

/// Cuts a stream into HTTP messages, chunked or not, in bounded memory. It owns no socket.
class HttpReader {
public:
    enum class Kind { requests, responses };

    HttpReader(Kind kind, size_t max_body_bytes);
    ~HttpReader();

    /// The messages that `bytes` completes. Throws InputError, and is of no more use then.
    std::vector<HttpMessage> feed(std::string_view bytes);

    /// The response that the end of the stream completes, if there is one.
    std::optional<HttpMessage> finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// A POST of JSON, or with no body a GET. Whatever in `path` and `agent` could break a line is escaped.
std::string http_request(const Address& server, std::string_view path, std::string_view agent, std::string_view body);

/// 200 OK with JSON.
std::string http_response(std::string_view body);

}  // namespace adit::net
