#include "net/mock_server.hpp"

#include <boost/json/serialize.hpp>

#include "core/error.hpp"

namespace adit::test {

void MockServer::Client::respond(std::string_view body, int status) {
    connection_->send(fmt::format("HTTP/1.1 {} Whatever\r\nContent-Length: {}\r\n\r\n{}", status, body.size(), body));
}

void MockServer::Client::every(Clock::duration interval, const std::function<void()>& action) {
    ticker_.start(interval, [=, this] {
        every(interval, action);
        action();
    });
}

MockServer::MockServer(Speaks speaks, Handler handler)
    : speaks_(speaks),
      handler_(std::move(handler)),
      acceptor_(loop_, {"127.0.0.1", 0}, [this](auto socket) { admit(std::move(socket)); }),
      address_(acceptor_.address()) {
    loop_.start();
}

MockServer::~MockServer() {
    loop_.quit();
    loop_.join();
}

void MockServer::admit(std::shared_ptr<net::Connection::Socket> socket) {
    const auto client = clients_.emplace(clients_.end(), loop_);
    client->number = admitted_++;
    client->connection_.emplace(
        std::move(socket),
        net::Connection::Callbacks{.on_data = [this, client](std::string_view bytes) { receive(*client, bytes); },
                                   .on_close = [this, client](const std::string&) { clients_.erase(client); }});
}

void MockServer::receive(Client& client, std::string_view bytes) {
    const auto handle = [&](std::string_view text) {
        const boost::json::value request = text.empty() ? nullptr : net::parse_message(text);
        handler_(client, net::Field(request));
    };
    try {
        if (speaks_ == Speaks::http)
            for (const net::HttpMessage& request : client.requests_.feed(bytes)) {
                client.http = request;
                handle(request.body);
            }
        else
            for (const Line& line : client.lines_.feed(bytes)) handle(line.text);
    } catch (const InputError&) {
        client.hang_up();
    }
}

std::string reply_to(net::Field request, std::string_view members) {
    return fmt::format(R"({{"id":{},{}}})", serialize(request["id"].value()), members);
}

}  // namespace adit::test
