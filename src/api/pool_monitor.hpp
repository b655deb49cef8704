#pragma once

#include "api/settings.hpp"
#include "miner/ledger.hpp"
#include "server/server.hpp"

namespace adit::api {

/// Serves the page of workers and their metrics for `adit pool`, on a thread of its own.
class PoolMonitor {
public:
    /// Listens at once on the HTTP address, which must be set. `server` and `ledger`, which hears of its node, outlive
    /// it. Throws an Error if the address cannot be had.
    PoolMonitor(const Settings& settings, const server::Server& server, const miner::Ledger& ledger);
    PoolMonitor(const PoolMonitor&) = delete;
    PoolMonitor& operator=(const PoolMonitor&) = delete;
    ~PoolMonitor();

    /// Numeric, and with the port that was taken.
    const net::Address& address() const { return address_; }

private:
    struct State;
    std::unique_ptr<State> state_;
    net::Address address_;
};

}  // namespace adit::api
