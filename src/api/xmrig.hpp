#pragma once

#include "api/snapshot.hpp"

// The documents of XMRig's HTTP API.
namespace adit::api {

/// Version 1 adds the rate of each device, and empty error logs.
json::object xmrig_summary(const Snapshot& snapshot, int version, bool is_restricted);

json::array xmrig_backends(const Snapshot& snapshot);

}  // namespace adit::api
