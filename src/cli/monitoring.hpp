#pragma once

#include "api/monitor.hpp"
#include "cli/context.hpp"

namespace adit::cli {

/// Opens the ports that the settings name, and logs where they are. Null if they name none.
std::unique_ptr<api::Monitor> start_monitor(Context& context, engine::Engine& engine, const api::PoolRecord& record);

}  // namespace adit::cli
