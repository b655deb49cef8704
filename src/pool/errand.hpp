#pragma once

#include "pool/channel.hpp"

namespace adit::pool {

/// Submits one block until the node answers, and then asks whether the chain has it. Sending a block twice does no
/// harm, so after any failure it starts again on a new connection.
class Errand {
public:
    struct Callbacks {
        std::function<void()> on_answer;
        std::function<void(const std::string& warning)> on_setback;  ///< For the first failure.
        /// The last call. It comes from a timer, and may destroy the errand.
        std::function<void(const Errand&, const Verdict&)> on_end;
    };

    /// It tries for this many response timeouts: by default five minutes, by when nearly any chain has moved on.
    static constexpr int patience_factor = 15;

    /// `settings` and `pool` outlive the errand.
    Errand(net::EventLoop& loop, const ClientSettings& settings, const PoolSettings& pool, Ticket ticket, Share share,
           Callbacks callbacks);

    std::optional<u64> height() const { return share_.job->work.height; }
    bool is_answered() const { return word_.has_value(); }
    bool is_taken() const { return word_ && word_->accepted; }
    /// Whether the chain has shown a block of this height, ours or not.
    bool saw_block() const { return saw_block_; }

    Verdict verdict_in_doubt(const std::string& reason) const;

private:
    void connect();
    void submit();
    void inquire();
    void handle(const Events& events);
    void on_word(const event::Answer& answer);
    void on_finding(const event::Answer& finding);
    void retry(const std::string& reason);
    void end(Outcome outcome, bool is_stale, const std::string& reason, bool is_block = false);

    net::EventLoop& loop_;
    const ClientSettings& settings_;
    const PoolSettings& pool_;
    Protocol protocol_;
    Ticket ticket_;
    Share share_;
    Callbacks callbacks_;
    net::Timer timer_;
    std::unique_ptr<Dialect> dialect_;
    std::unique_ptr<Channel> channel_;

    Clock::time_point start_ = Clock::now();
    Clock::time_point answered_at_;
    std::optional<event::Answer> word_;  ///< The node's answer to the latest submission.
    bool is_listening_ = false;
    bool has_failed_ = false;  ///< So an earlier copy may have arrived.
    bool saw_block_ = false;
};

}  // namespace adit::pool
