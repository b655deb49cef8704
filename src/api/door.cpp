#include "api/door.hpp"

namespace adit::api {

Door::Door(net::EventLoop& loop, const net::Address& address, const Limits& limits, Greeter greeter)
    : loop_(loop),
      limits_(limits),
      greeter_(std::move(greeter)),
      acceptor_(loop, address, [this](auto socket) { admit(std::move(socket)); }) {}

void Door::admit(std::shared_ptr<net::Connection::Socket> socket) {
    // Refusing the newcomer instead would let silent clients lock everyone out.
    if (clients_.size() >= limits_.connections) clients_.pop_front();
    const auto client = clients_.emplace(clients_.end(), loop_);
    client->conversation = greeter_();
    give_time(client, limits_.first_reply);

    net::Connection::Callbacks callbacks;
    callbacks.on_data = [client](std::string_view bytes) {
        client->conversation->hear(bytes);
        serve(*client);
    };
    callbacks.on_sent = [this, client] {
        give_time(client, limits_.next_reply);
        serve(*client);
    };
    callbacks.on_close = [this, client](const std::string&) { clients_.erase(client); };
    client->connection.emplace(std::move(socket), std::move(callbacks));
}

void Door::give_time(Place client, Clock::duration time) {
    clients_.splice(clients_.end(), clients_, client);
    client->deadline.start(time, [this, client] { clients_.erase(client); });
}

void Door::serve(Client& client) {
    const std::optional<Reply> reply = client.conversation->next_reply();
    client.connection->hold_reading(reply.has_value());
    if (!reply) return;
    client.connection->send(reply->bytes);
    if (reply->is_last) client.connection->finish("answered");
}

}  // namespace adit::api
