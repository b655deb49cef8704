#pragma once

// The other end of a connection, driven line by line from a test's own thread. It shares no code with the transport
// that it tests, and reaches loopback only. Whatever waits in vain throws, and so fails the test.

#include <chrono>
#include <functional>
#include <memory>

#include <boost/json/value.hpp>

#include "net/address.hpp"
#include "support/eventually.hpp"

struct ssl_st;
struct ssl_ctx_st;

namespace adit::test {

using namespace std::chrono_literals;

class Wire {
public:
    explicit Wire(int descriptor);
    explicit Wire(const net::Address& loopback);
    Wire(Wire&& other) noexcept;
    Wire& operator=(Wire&& other) noexcept;
    ~Wire();

    /// Shakes hands as a TLS server, and returns the name that the client asked for.
    std::string accept_tls(ssl_ctx_st* context);

    /// Bytes that the other end no longer takes are lost in silence.
    void write(std::string_view bytes);
    void say(std::string_view line) { write(std::string(line) + '\n'); }
    void reply(const boost::json::value& request, std::string_view result);

    std::string read(size_t bytes);
    std::string read_until(std::string_view end);
    boost::json::value hear();
    /// Throws unless the next line is a request of this method.
    boost::json::value expect(std::string_view method);
    /// Waits for the other end to hang up, and returns what was still unread.
    std::string read_to_end();

    void close();
    int descriptor() const { return descriptor_; }

private:
    bool read_more();

    int descriptor_;
    ssl_st* ssl_ = nullptr;
    std::string unread_;
};

/// A port that stays ours for as long as the object lives, even while it refuses connections.
class Port {
public:
    explicit Port(const std::string& loopback_ip = "127.0.0.1");

    const net::Address& address() const { return address_; }

    Wire accept();
    bool has_caller(std::chrono::milliseconds wait = 0ms) const;

    void listen();
    void refuse() { listener_.close(); }
    int descriptor() const { return listener_.descriptor(); }

private:
    net::Address address_;
    Wire holder_;
    Wire listener_{-1};
};

}  // namespace adit::test
