#include "net/wire.hpp"

#include <csignal>
#include <thread>
#include <utility>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <netdb.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <unistd.h>

#include "core/error.hpp"

namespace adit::test {
namespace {

template <class T>
void set_option(int descriptor, int level, int option, const T& value) {
    setsockopt(descriptor, level, option, &value, sizeof value);
}

/// A new socket that `use`, which is bind or connect, has been applied to.
int open_socket(const net::Address& address, int (*use)(int, const sockaddr*, socklen_t)) {
    if (!address.host.starts_with("127.") && address.host != "::1") throw Error("{} is not loopback", address.host);
    const addrinfo hints{.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
    addrinfo* info = nullptr;
    if (getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &hints, &info) != 0)
        throw Error("{} is no address", address.host);
    const int descriptor = socket(info->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    // Only the sockets of one Port may share its number, so the first allows that after it has got one.
    if (address.port != 0) set_option(descriptor, SOL_SOCKET, SO_REUSEPORT, 1);
    const int result = use(descriptor, info->ai_addr, info->ai_addrlen);
    set_option(descriptor, SOL_SOCKET, SO_REUSEPORT, 1);
    freeaddrinfo(info);
    if (result == 0) return descriptor;
    ::close(descriptor);
    throw Error("cannot use {}", address.text());
}

}  // namespace

Wire::Wire(int descriptor) : descriptor_(descriptor) {
    if (descriptor < 0) return;
    for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
        set_option(descriptor, SOL_SOCKET, option, timeval{patience.count(), 0});
    set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, 1);
}

Wire::Wire(const net::Address& loopback) : Wire(open_socket(loopback, connect)) {}

Wire::Wire(Wire&& other) noexcept : descriptor_(-1) {
    *this = std::move(other);
}

Wire& Wire::operator=(Wire&& other) noexcept {
    close();
    std::swap(descriptor_, other.descriptor_);
    std::swap(ssl_, other.ssl_);
    unread_ = std::move(other.unread_);
    return *this;
}

Wire::~Wire() {
    close();
}

std::string Wire::accept_tls(ssl_ctx_st* context) {
    // OpenSSL writes without MSG_NOSIGNAL.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    ssl_ = SSL_new(context);
    SSL_set_fd(ssl_, descriptor_);
    SSL_accept(ssl_);
    const char* name = SSL_get_servername(ssl_, TLSEXT_NAMETYPE_host_name);
    return name ? name : "";
}

void Wire::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = ssl_ ? SSL_write(ssl_, bytes.data(), static_cast<int>(bytes.size()))
                                  : send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent <= 0) return;
        bytes.remove_prefix(sent);
    }
}

void Wire::reply(const boost::json::value& request, std::string_view result) {
    say(fmt::format(R"({{"id":{},"result":{},"error":null}})", serialize(request.at("id")), result));
}

bool Wire::read_more() {
    std::array<char, 4096> buffer{};
    errno = 0;
    const ssize_t got =
        ssl_ ? SSL_read(ssl_, buffer.data(), buffer.size()) : recv(descriptor_, buffer.data(), buffer.size(), 0);
    if (got < 0 && errno == EAGAIN) throw Error("the other end says no more after '{}'", unread_);
    if (got > 0) unread_.append(buffer.data(), got);
    return got > 0 || errno == EINTR;
}

std::string Wire::read(size_t bytes) {
    while (unread_.size() < bytes)
        if (!read_more()) throw Error("the other end hung up");
    std::string start = unread_.substr(0, bytes);
    unread_.erase(0, bytes);
    return start;
}

std::string Wire::read_until(std::string_view end) {
    while (unread_.find(end) == std::string::npos)
        if (!read_more()) throw Error("the other end hung up after '{}'", unread_);
    return read(unread_.find(end) + end.size());
}

boost::json::value Wire::hear() {
    return boost::json::parse(read_until("\n"));
}

boost::json::value Wire::expect(std::string_view method) {
    boost::json::value request = hear();
    if (request.at("method").as_string() != method) throw Error("wanted {}, got {}", method, serialize(request));
    return request;
}

std::string Wire::read_to_end() {
    while (read_more()) {
    }
    return std::exchange(unread_, {});
}

void Wire::close() {
    SSL_free(std::exchange(ssl_, nullptr));
    if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
}

Port::Port(const std::string& loopback_ip) : address_{loopback_ip, 0}, holder_(open_socket(address_, bind)) {
    // The port lies at the same place in the addresses of both families.
    sockaddr_in6 bound{};
    socklen_t size = sizeof bound;
    getsockname(holder_.descriptor(), reinterpret_cast<sockaddr*>(&bound), &size);
    address_.port = ntohs(bound.sin6_port);
    listen();
}

Wire Port::accept() {
    if (!has_caller(patience)) throw Error("nobody calls {}", address_.text());
    return Wire(accept4(listener_.descriptor(), nullptr, nullptr, SOCK_CLOEXEC));
}

bool Port::has_caller(std::chrono::milliseconds wait) const {
    pollfd listener{listener_.descriptor(), POLLIN, 0};
    return poll(&listener, 1, static_cast<int>(wait.count())) > 0;
}

void Port::listen() {
    listener_ = Wire(open_socket(address_, bind));
    ::listen(listener_.descriptor(), 16);
}

}  // namespace adit::test
