#pragma once

#include "net/http.hpp"
#include "net/server.hpp"
#include "server/service.hpp"

namespace adit::server {

/// A connection to the local pool. Its first request chooses the dialect.
class MinerLink final : public net::Server::Handler {
public:
    /// What the server does for a link.
    class Host {
    public:
        virtual ~Host() = default;

        virtual void on_login(const MinerLink& link) = 0;
        /// Each of these two is followed, now or later, by one call of answer_share().
        virtual void on_claim(MinerLink& link, const json::value& id, Claim claim) = 0;
        virtual void on_malformed_claim(MinerLink& link, const json::value& id, const std::string& reason) = 0;
        /// The connection has closed, and all of its shares have been answered.
        virtual void on_gone(const MinerLink& link, const std::string& reason) = 0;
    };

    MinerLink(net::Server::Client& client, u64 number, u16 extranonce, const Rounds& rounds, Host& host);

    const Miner& miner() const { return miner_; }
    u16 extranonce() const { return context_.extranonce; }

    /// Sends the current round, if the miner has logged in.
    void announce();

    /// `refusal` is empty for a share that is credited.
    void answer_share(const json::value& id, bool is_stale, std::string_view refusal);

private:
    void on_data(std::string_view bytes) override;
    void on_gone(const std::string& reason) override { host_.on_gone(*this, reason); }

    void receive_lines(std::string_view bytes);
    void serve(std::string_view text);
    void serve(Field request);
    void submit(Field request);
    void log_in(std::string_view login);
    void send(const json::object& message);
    void heed_open_shares();

    net::Server::Client& client_;
    Host& host_;
    Miner miner_;
    Service::Context context_;
    std::unique_ptr<Service> service_;
    LineSplitter lines_ = net::message_splitter();
    std::optional<net::HttpReader> http_;
    size_t open_shares_ = 0;
    bool has_spoken_ = false;
    bool is_logged_in_ = false;
    bool asks_to_close_ = false;  ///< Over HTTP, where a miner may read its answer up to the end of the stream.
};

}  // namespace adit::server
