#pragma once

#include "net/http.hpp"
#include "net/http_login.hpp"
#include "pool/settings.hpp"

namespace adit::pool {

/// The pool's RPC login, or the one in its cookie file as that is now: a node writes another at each start. Throws an
/// InputError, which repeats nothing of the file.
std::optional<net::Login> read_rpc_login(const PoolSettings& pool);

/// Logs in the requests of one HTTP lane, in the way that the server asks for.
class Authoriser {
public:
    /// `pool` outlives this.
    explicit Authoriser(const PoolSettings& pool);

    /// The Authorization header of the next request, or nothing. Throws as read_rpc_login().
    std::string authorise(std::string_view method, std::string_view target);

    /// Whether the request is to be sent again, since the response was a challenge that can now be met.
    bool wants_repeat(const net::HttpMessage& response);

    /// monerod's challenge holds for one connection, so it is forgotten unless it has yet to be answered.
    void on_new_connection();

private:
    const PoolSettings& pool_;
    bool uses_basic_;
    std::optional<net::DigestChallenge> digest_;
    u32 repeats_ = 0;  ///< Of the present request.
};

}  // namespace adit::pool
