#pragma once

#include <list>

#include "net/connection.hpp"

namespace adit::net {

/// A port and its clients, within a limit. When it is full, a newcomer takes the place of the client whose deadline was
/// set longest ago, so silent clients lock nobody out. If none has a deadline, the newcomer is turned away.
class Server {
public:
    /// Speaks a protocol to one client.
    class Handler {
    public:
        virtual ~Handler() = default;

        virtual void on_data(std::string_view bytes) = 0;
        /// The system has taken all that was to be sent.
        virtual void on_sent() {}
        /// The last call. It never comes from within a function of the client.
        virtual void on_gone(const std::string& /*reason*/) {}
    };

    class Client {
    public:
        explicit Client(Server& server) : server_(server), deadline_(server.loop_), removal_(server.loop_) {}

        const Address& address() const { return address_; }

        /// As those of Connection. Once it has closed, they do nothing.
        void send(std::string_view bytes);
        void hold_reading(bool held);
        void finish(std::string reason);

        /// Hangs up after `time` with this reason, unless it is called again or cancelled first.
        void set_deadline(Clock::duration time, std::string reason);
        void cancel_deadline() { deadline_.cancel(); }

        /// A busy client and its handler outlast their connection, so that work for them can end.
        void set_busy(bool is_busy);

    private:
        friend Server;

        void close(std::string reason);
        void leave();

        Server& server_;
        std::list<Client>::iterator place_;
        Address address_;
        Timer deadline_;
        Timer removal_;
        bool is_busy_ = false;
        std::string close_reason_;
        std::optional<Connection> connection_;
        std::unique_ptr<Handler> handler_;
    };

    struct Callbacks {
        std::function<std::unique_ptr<Handler>(Client&)> make_handler;  ///< The client outlives its handler.
        std::function<void()> on_turned_away;                           ///< May be null.
    };

    /// With an identity it speaks only TLS. Throws an Error if the address cannot be had.
    Server(EventLoop& loop, const Address& address, size_t most_clients, Callbacks callbacks,
           std::optional<TlsIdentity> identity = {});

    /// Numeric, and with the port that was taken.
    Address address() const { return acceptor_.address(); }

private:
    void admit(std::shared_ptr<Connection::Socket> socket);
    bool make_room();

    EventLoop& loop_;
    size_t most_clients_;
    Callbacks callbacks_;
    std::optional<TlsIdentity> identity_;
    std::list<Client> clients_;  ///< In the order in which their deadlines were set.
    Acceptor acceptor_;
};

}  // namespace adit::net
