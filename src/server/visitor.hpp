#pragma once

#include "net/connection.hpp"
#include "net/http.hpp"
#include "net/json.hpp"
#include "server/service.hpp"

namespace adit::server {

/// A connection to the local pool. Its first request chooses the dialect.
class Visitor {
public:
    /// What the server does for a visitor. Only on_gone() may destroy it.
    class Host {
    public:
        virtual ~Host() = default;

        virtual void on_login(const Visitor& visitor) = 0;
        /// Each of these two is followed, now or later, by one call of answer_share().
        virtual void on_claim(Visitor& visitor, const json::value& id, Claim claim) = 0;
        virtual void on_malformed_claim(Visitor& visitor, const json::value& id, const std::string& reason) = 0;
        /// The connection has closed, and all of its shares have been answered.
        virtual void on_gone(const Visitor& visitor, const std::string& reason) = 0;
    };

    Visitor(net::EventLoop& loop, std::shared_ptr<net::Connection::Socket> socket, u64 number, u16 extranonce,
            const Rounds& rounds, Host& host);

    const Miner& miner() const { return miner_; }
    u16 extranonce() const { return desk_.extranonce; }

    /// Sends the current round, if the miner has logged in.
    void announce();

    /// `refusal` is empty for a share that is credited.
    void answer_share(const json::value& id, bool is_stale, std::string_view refusal);

private:
    void receive(std::string_view bytes);
    void receive_lines(std::string_view bytes);
    void serve(std::string_view text);
    void serve(Field request);
    void submit(Field request);
    void log_in(std::string_view login);
    void send(const json::object& message);
    void leave_if_done();

    Host& host_;
    Miner miner_;
    Service::Desk desk_;
    std::unique_ptr<Service> service_;
    LineSplitter lines_ = net::message_splitter();
    std::optional<net::HttpReader> http_;
    net::Timer deadline_;
    std::optional<std::string> close_reason_;
    size_t open_shares_ = 0;
    bool has_spoken_ = false;
    bool is_logged_in_ = false;
    bool asks_to_close_ = false;  ///< Over HTTP, where a miner may read its answer up to the end of the stream.
    net::Connection connection_;
};

}  // namespace adit::server
