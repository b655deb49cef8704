#include "net/server.hpp"

#include <algorithm>

namespace adit::net {

Server::Server(EventLoop& loop, const Address& address, size_t most_clients, Callbacks callbacks,
               std::optional<TlsIdentity> identity)
    : loop_(loop),
      most_clients_(most_clients),
      callbacks_(std::move(callbacks)),
      identity_(std::move(identity)),
      acceptor_(loop, address, [this](auto socket) { admit(std::move(socket)); }) {}

void Server::admit(std::shared_ptr<Connection::Socket> socket) {
    if (!make_room()) {
        if (callbacks_.on_turned_away) callbacks_.on_turned_away();
        return;
    }
    const auto client = clients_.emplace(clients_.end(), *this);
    client->place_ = client;
    client->connection_.emplace(
        std::move(socket),
        Connection::Callbacks{.on_data = [client](std::string_view bytes) { client->handler_->on_data(bytes); },
                              .on_close = [client](const std::string& reason) { client->close(reason); },
                              .on_sent = [client] { client->handler_->on_sent(); }},
        identity_);
    client->address_ = client->connection_->peer().address;
    client->handler_ = callbacks_.make_handler(*client);
}

bool Server::make_room() {
    if (clients_.size() < most_clients_) return true;
    const auto oldest =
        std::ranges::find_if(clients_, [](const Client& one) { return one.deadline_.is_running() && !one.is_busy_; });
    if (oldest == clients_.end()) return false;
    oldest->close("the server is full, and a newcomer took its place");
    return true;
}

void Server::Client::send(std::string_view bytes) {
    if (connection_) connection_->send(bytes);
}

void Server::Client::hold_reading(bool held) {
    if (connection_) connection_->hold_reading(held);
}

void Server::Client::finish(std::string reason) {
    if (connection_) connection_->finish(std::move(reason));
}

void Server::Client::set_deadline(Clock::duration time, std::string reason) {
    if (!connection_) return;
    server_.clients_.splice(server_.clients_.end(), server_.clients_, place_);
    deadline_.start(time, [this, reason = std::move(reason)] { close(reason); });
}

void Server::Client::set_busy(bool is_busy) {
    is_busy_ = is_busy;
    if (connection_ || is_busy)
        removal_.cancel();
    else
        removal_.start({}, [this] { leave(); });
}

void Server::Client::close(std::string reason) {
    close_reason_ = std::move(reason);
    connection_.reset();
    deadline_.cancel();
    if (!is_busy_) leave();
}

void Server::Client::leave() {
    handler_->on_gone(close_reason_);
    server_.clients_.erase(place_);
}

}  // namespace adit::net
