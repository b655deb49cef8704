#pragma once

#include "api/conversation.hpp"
#include "api/history.hpp"
#include "api/snapshot.hpp"

namespace adit::api {

/// What conversations see of the rig. It outlives them, and is used on their thread alone.
struct RigView {
    Snapshot snapshot;
    History history;
    PauseSwitch set_paused;
    std::string machine_name;
};

/// The dashboard, the metrics and XMRig's API.
std::unique_ptr<Conversation> http_conversation(const Access& access, const RigView& view);

/// ethminer's JSON-RPC.
std::unique_ptr<Conversation> rpc_conversation(const Access& access, const RigView& view);

}  // namespace adit::api
