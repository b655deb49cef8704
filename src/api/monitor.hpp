#pragma once

#include "api/settings.hpp"
#include "api/snapshot.hpp"
#include "engine/engine.hpp"
#include "miner/ledger.hpp"

namespace adit::api {

/// Serves the ports on a thread of its own, from a snapshot that it takes once a second.
class Monitor {
public:
    /// Listens at once. `engine` and `ledger` outlive it. `set_paused` is called on its thread, for a client. Throws
    /// an Error if an address cannot be had.
    Monitor(const Settings& settings, const engine::Engine& engine, const miner::Ledger& ledger,
            PauseSwitch set_paused);
    Monitor(const Monitor&) = delete;
    Monitor& operator=(const Monitor&) = delete;
    ~Monitor();

    /// In place of Settings::pool_urls. Any thread may call it.
    void set_pool_urls(std::vector<std::string> urls);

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
