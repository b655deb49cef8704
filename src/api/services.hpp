#pragma once

#include "api/door.hpp"
#include "api/history.hpp"
#include "api/snapshot.hpp"

namespace adit::api {

/// What conversations draw on. It outlives them, and is used on their thread alone.
struct Desk {
    Snapshot snapshot;
    History history;
    PauseSwitch set_paused;
    std::string machine_name;
};

/// The dashboard, the metrics and XMRig's API.
std::unique_ptr<Conversation> http_conversation(const Access& access, const Desk& desk);

/// ethminer's JSON-RPC.
std::unique_ptr<Conversation> rpc_conversation(const Access& access, const Desk& desk);

/// A JSON-RPC 2.0 answer to `request`.
json::object rpc_result(net::Field request, json::value result);
json::object rpc_error(net::Field request, int code, std::string_view message);

inline constexpr int rpc_no_such_method = -32601;

}  // namespace adit::api
