#pragma once

#include <fstream>
#include <sstream>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <gmock/gmock.h>
#include <sys/socket.h>

#include "core/error.hpp"
#include "net/wire.hpp"

namespace adit::test {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

struct Answer {
    int status = 0;
    std::string head;
    std::string body;

    boost::json::value at(std::string_view pointer) const { return boost::json::parse(body).at_pointer(pointer); }
};

/// Sends `bytes` and half-closes, as netcat does, and gives all that comes back.
inline std::string say_and_listen(const net::Address& address, std::string_view bytes) {
    Wire wire(address);
    wire.write(bytes);
    shutdown(wire.descriptor(), SHUT_WR);
    return wire.read_to_end();
}

/// `request` is a method and a path. Each header ends in CRLF. HTTP/1.0 needs no Host, and keeps a reply in one piece.
inline Answer ask(const net::Address& address, std::string_view request, std::string_view headers = "",
                  std::string_view body = "") {
    Wire wire(address);
    wire.write(fmt::format("{} HTTP/1.0\r\n{}Content-Length: {}\r\n\r\n{}", request, headers, body.size(), body));
    const std::string head = wire.read_until("\r\n\r\n");
    return {std::stoi(head.substr(head.find(' '))), head, wire.read_to_end()};
}

inline std::string bearer(std::string_view token) {
    return fmt::format("Authorization: Bearer {}\r\n", token);
}

/// A line of JSON-RPC.
inline std::string call(std::string_view method, std::string_view parameters = "{}") {
    return fmt::format(R"({{"id":0,"jsonrpc":"2.0","method":"{}","params":{}}})", method, parameters) + '\n';
}

inline std::string log_in(std::string_view password) {
    return call("api_authorize", fmt::format(R"({{"psw":"{}"}})", password));
}

inline std::string repeated(std::string_view text, size_t count) {
    std::string all;
    for (size_t i = 0; i < count; ++i) all += text;
    return all;
}

inline size_t occurrences(std::string_view text, std::string_view part) {
    size_t count = 0;
    for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

inline std::string file_text(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

}  // namespace adit::test
