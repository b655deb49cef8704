#pragma once

#include "pool/session.hpp"

namespace adit::pool {

/// A way to open a connection.
struct Opening {
    Protocol protocol = Protocol::automatic;
    bool subscribes_to_extranonce = true;

    bool operator==(const Opening&) const = default;
};

/// What has been learnt about a pool, kept across its connections.
struct PoolMemory {
    std::optional<Opening> opening;  ///< The one that the pool understood.
    u32 misses = 0;                  ///< Connections in a row on which it seemed not to.
    u32 failed_searches = 0;
};

/// One attempt at a pool: as many sessions as it takes to find the dialect and to follow redirections.
class Link {
public:
    /// `on_end` is as for a Session. `needs_login_first` is as in its Plan.
    Link(Context& context, size_t index, PoolMemory& memory, bool needs_login_first, Listener& listener,
         std::function<void(const Ending&)> on_end);

    /// Null while a redirection's delay runs.
    Session* session() { return session_.get(); }

    const net::Address& address() const { return address_; }

private:
    void connect();
    void on_session_end(Ending ending);
    bool follow_dialect(const Ending& ending);
    bool follow_redirection(Ending& ending);
    bool try_next_opening(Ending& ending);

    Context& context_;
    size_t index_;
    PoolMemory& memory_;
    bool needs_login_first_;
    Listener& listener_;
    std::function<void(const Ending&)> on_end_;

    net::Address address_;
    std::deque<Opening> openings_;  ///< The one in use first.
    std::vector<std::string> errors_;
    u32 redirections_ = 0;
    bool has_followed_dialect_ = false;
    bool has_spoken_ = false;  ///< The port has, in any dialect.
    net::Timer delay_;
    std::unique_ptr<Session> session_;
};

}  // namespace adit::pool
