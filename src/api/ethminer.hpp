#pragma once

#include "api/snapshot.hpp"

// The results of ethminer's JSON-RPC methods.
namespace adit::api {

json::array ethminer_stat1(const Snapshot& snapshot);
json::object ethminer_stat_detail(const Snapshot& snapshot);
json::array ethminer_connections(const Snapshot& snapshot);

}  // namespace adit::api
