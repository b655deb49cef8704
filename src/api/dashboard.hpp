#pragma once

#include "api/history.hpp"
#include "api/snapshot.hpp"

// The documents that the pages in web/ read.
namespace adit::api {

json::object status_document(const Snapshot& snapshot, bool allows_control);
json::object history_document(const History::Span& span);

/// The `devices` of the status document.
json::array device_list(const Snapshot& snapshot);

/// Its `pool` and its `messages`. `rate` gives the time to a block.
json::object pool_entry(const Snapshot& snapshot, std::optional<double> rate);
json::array message_list(const Snapshot& snapshot);

}  // namespace adit::api
