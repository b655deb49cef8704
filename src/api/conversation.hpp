#pragma once

#include "api/settings.hpp"
#include "net/server.hpp"

namespace adit::api {

struct Reply {
    std::string bytes;  ///< Never empty.
    bool is_last = false;
};

/// One client's side of a protocol. It owns no socket.
class Conversation {
public:
    virtual ~Conversation() = default;

    virtual void hear(std::string_view bytes) = 0;

    /// Answers the oldest request that is complete, if there is one.
    virtual std::optional<Reply> next_reply() = 0;
};

/// Ties a conversation to its client, which is neither read nor answered until the system has taken the last reply. So
/// one that stalls holds a single reply, and one that has half-closed gets them all.
std::unique_ptr<net::Server::Handler> answer_in_turn(net::Server::Client& client,
                                                     std::unique_ptr<Conversation> conversation, const Limits& limits);

}  // namespace adit::api
