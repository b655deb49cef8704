#pragma once

#include "api/settings.hpp"
#include "engine/engine.hpp"
#include "miner/ledger.hpp"

namespace adit::api {

/// Serves the ports on a thread of its own, from a snapshot that it takes once a second.
class Monitor {
public:
    /// Listens at once. `engine` and `ledger` outlive it. `on_pause` is called on its thread when a client pauses or
    /// resumes the engine. Throws an Error if an address cannot be had.
    Monitor(const Settings& settings, engine::Engine& engine, const miner::Ledger& ledger,
            std::function<void(bool is_paused)> on_pause);
    Monitor(const Monitor&) = delete;
    Monitor& operator=(const Monitor&) = delete;
    ~Monitor();

    /// Numeric, and with the port that was taken.
    const std::optional<net::Address>& http_address() const { return http_address_; }
    const std::optional<net::Address>& rpc_address() const { return rpc_address_; }

private:
    struct State;
    std::unique_ptr<State> state_;
    std::optional<net::Address> http_address_;
    std::optional<net::Address> rpc_address_;
};

}  // namespace adit::api
