#pragma once

#include "api/monitor.hpp"
#include "api/pool_monitor.hpp"
#include "cli/commands.hpp"
#include "miner/rig.hpp"

namespace adit::cli {

/// As the APIs show them.
std::vector<std::string> pool_urls(const pool::ClientSettings& client);

/// Opens the ports that the settings name, and logs where they are. Null if they name none.
std::unique_ptr<api::Monitor> start_monitor(const Settings& given, Context& context, miner::Rig& rig,
                                            const miner::Ledger& ledger);

/// The same for `adit pool`.
std::unique_ptr<api::PoolMonitor> start_monitor(const Settings& given, Log& log, const server::Server& server,
                                                const miner::Ledger& ledger);

}  // namespace adit::cli
