#pragma once

#include "api/snapshot.hpp"
#include "server/server.hpp"

// What `adit pool` serves over HTTP.
namespace adit::api {

struct PoolSnapshot {
    Snapshot whole;  ///< It has no devices, and its pool is the node.
    bool has_node = false;
    server::Counts shares;
    std::vector<server::Worker> workers;
};

/// Of all workers together.
double total_rate(std::span<const server::Worker> workers);
size_t total_connections(std::span<const server::Worker> workers);

json::object status_document(const PoolSnapshot& snapshot);
std::string metrics_text(const PoolSnapshot& snapshot);

}  // namespace adit::api
