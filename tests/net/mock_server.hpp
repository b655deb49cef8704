#pragma once

#include <list>

#include "net/connection.hpp"
#include "net/http.hpp"
#include "net/json.hpp"

namespace adit::test {

/// A server on loopback that does what a test tells it, for any number of clients and on one thread of its own.
class MockServer {
public:
    /// One connection. It may be used from the server's thread alone.
    class Client {
    public:
        explicit Client(net::EventLoop& loop) : delay_(loop), ticker_(loop) {}

        void say(std::string_view line) { connection_->send(std::string(line) + '\n'); }
        void write(std::string_view bytes) { connection_->send(bytes); }
        void respond(std::string_view body, int status = 200);
        void hang_up() { connection_->finish("the test hangs up"); }

        /// Each replaces the last call of its kind.
        void after(Clock::duration delay, std::function<void()> action) { delay_.start(delay, std::move(action)); }
        void every(Clock::duration interval, const std::function<void()>& action);

        size_t number = 0;      ///< Counts connections from 0.
        net::HttpMessage http;  ///< Its latest request.

    private:
        friend MockServer;

        net::Timer delay_;
        net::Timer ticker_;
        LineSplitter lines_ = net::message_splitter();
        net::HttpReader requests_{net::HttpReader::Kind::requests, 8_MiB};
        std::optional<net::Connection> connection_;
    };

    enum class Speaks { lines, http };

    /// A request with no body is null. One that cannot be read, or an InputError from the handler, ends the connection.
    using Handler = std::function<void(Client&, net::Field request)>;

    MockServer(Speaks speaks, Handler handler);
    MockServer(const MockServer&) = delete;
    MockServer& operator=(const MockServer&) = delete;
    ~MockServer();

    const net::Address& address() const { return address_; }

private:
    void admit(std::shared_ptr<net::Connection::Socket> socket);
    void receive(Client& client, std::string_view bytes);

    Speaks speaks_;
    Handler handler_;
    net::EventLoop loop_;
    std::list<Client> clients_;
    size_t admitted_ = 0;
    net::Acceptor acceptor_;
    net::Address address_;
};

/// A JSON-RPC reply to `request` with these members, such as `"result":true`.
std::string reply_to(net::Field request, std::string_view members);

}  // namespace adit::test
