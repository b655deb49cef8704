#pragma once

#include "net/http.hpp"
#include "net/server.hpp"
#include "server/service.hpp"

namespace adit::server {

/// A connection to the pool. Its first request chooses the dialect.
class MinerLink final : public net::Server::Handler {
public:
    /// What the server does for a link.
    class Host {
    public:
        virtual ~Host() = default;

        virtual void on_login(const MinerLink& link) = 0;
        virtual void on_offer(const MinerLink& link, const Offer& offer) = 0;
        /// Whether so many shares wait that miners with more than a few should not be read from.
        virtual bool is_flooded() const = 0;
        /// Each of these two is followed, now or later, by one call of answer_share().
        virtual void on_claim(MinerLink& link, const json::value& id, Claim claim) = 0;
        virtual void on_malformed_claim(MinerLink& link, const json::value& id, const std::string& reason) = 0;
        /// The connection has closed, and all of its shares have been answered.
        virtual void on_gone(const MinerLink& link, const std::string& reason) = 0;
    };

    MinerLink(net::Server::Client& client, u64 number, u16 extranonce, const Settings& settings, const Rounds& rounds,
              Host& host);

    const Miner& miner() const { return miner_; }
    u16 extranonce() const { return context_.extranonce; }

    bool is_logged_in() const { return is_logged_in_; }

    /// Sends a job if the miner has logged in, and the round or its difficulty has changed.
    void update();

    /// For a link that has brought a claim.
    Offers& offers() { return offers_; }
    Target target_for(u64 difficulty) const { return service_->target_for(difficulty); }

    /// `refusal` is empty for a share that is credited.
    void answer_share(const json::value& id, bool is_stale, std::string_view refusal);

private:
    void on_data(std::string_view bytes) override;
    void on_gone(const std::string& reason) override { host_.on_gone(*this, reason); }

    void receive_lines(std::string_view bytes);
    void serve(std::string_view text, std::string_view http_target = {});
    void answer(Field request, std::string_view http_target);
    void submit(Field request);
    void log_in(const Credentials& credentials);
    bool make_offer();
    void send(const json::object& message);
    void flush();
    void heed_open_shares();

    net::Server::Client& client_;
    const Settings& settings_;
    Host& host_;
    Miner miner_;
    Offers offers_;
    Service::Context context_;
    std::unique_ptr<Service> service_;
    LineSplitter lines_ = net::message_splitter();
    std::optional<net::HttpReader> http_;
    std::string outbox_;  ///< A job of two messages leaves in one packet.
    size_t open_shares_ = 0;
    bool has_spoken_ = false;
    bool is_logged_in_ = false;
    bool is_refused_ = false;
    bool is_greeting_due_ = false;
    bool asks_to_close_ = false;  ///< Over HTTP, where a miner may read its answer up to the end of the stream.
};

}  // namespace adit::server
