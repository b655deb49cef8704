#pragma once

#include "api/monitor.hpp"
#include "cli/commands.hpp"

namespace adit::cli {

/// Opens the ports that the settings name, and logs where they are. Null if they name none.
std::unique_ptr<api::Monitor> start_monitor(const Settings& given, Context& context, engine::Engine& engine,
                                            const miner::Ledger& ledger);

}  // namespace adit::cli
