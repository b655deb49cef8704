#pragma once

#include <optional>
#include <string>
#include <vector>

#include "net/address.hpp"
#include "net/event_loop.hpp"
#include "net/login.hpp"

namespace adit::api {

/// Who may use a port, and for what.
struct Access {
    std::optional<net::Address> address;  ///< Without it the port stays closed.
    std::string secret;                   ///< If there is one, reading needs it too.
    bool wants_control = false;

    /// Pause and resume are never open to all.
    bool allows_control() const { return wants_control && !secret.empty(); }

    /// The time that it takes does not depend on how much of `offer` is right.
    bool is_secret(std::string_view offer) const { return net::is_same_secret(offer, secret); }
};

/// For each port.
struct Limits {
    size_t connections = 128;  ///< One more ends the connection that has gone longest without a reply.
    Clock::duration first_reply = std::chrono::seconds(10);  ///< From connecting to the first answer.
    Clock::duration next_reply = std::chrono::seconds(90);   ///< From one reply to the next.
};

struct Settings {
    Access http;  ///< The dashboard, the metrics and XMRig's API.
    Access rpc;   ///< ethminer's JSON-RPC.
    std::string version;
    std::string worker;                  ///< If it is empty, the machine's name stands in.
    std::vector<std::string> pool_urls;  ///< In order of preference, and without their logins.
    Limits limits;
    std::function<u64()> dropped_log_lines;  ///< May be null.
};

}  // namespace adit::api
