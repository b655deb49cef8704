#pragma once

#include <list>

#include "api/settings.hpp"
#include "net/connection.hpp"

namespace adit::api {

struct Reply {
    std::string bytes;  ///< Never empty.
    bool is_last = false;
};

/// One client's side of a protocol. It owns no socket.
class Conversation {
public:
    virtual ~Conversation() = default;

    virtual void hear(std::string_view bytes) = 0;

    /// Answers the oldest request that is complete, if there is one.
    virtual std::optional<Reply> next_reply() = 0;
};

/// A port and its connections, within limits. A client is neither read nor answered until the system has taken the
/// last reply. So one that stalls holds a single reply, and one that has half-closed gets them all.
class Door {
public:
    using Greeter = std::function<std::unique_ptr<Conversation>()>;

    /// Throws an Error if the address cannot be had.
    Door(net::EventLoop& loop, const net::Address& address, const Limits& limits, Greeter greeter);

    net::Address address() const { return acceptor_.address(); }

private:
    struct Client {
        explicit Client(net::EventLoop& loop) : deadline(loop) {}

        net::Timer deadline;
        std::unique_ptr<Conversation> conversation;
        std::optional<net::Connection> connection;
    };
    using Place = std::list<Client>::iterator;

    void admit(std::shared_ptr<net::Connection::Socket> socket);
    void give_time(Place client, Clock::duration time);
    static void serve(Client& client);

    net::EventLoop& loop_;
    Limits limits_;
    Greeter greeter_;
    std::list<Client> clients_;  ///< The one that has gone longest without a reply comes first.
    net::Acceptor acceptor_;
};

}  // namespace adit::api
