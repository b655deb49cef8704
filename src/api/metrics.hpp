#pragma once

#include "api/snapshot.hpp"

namespace adit::api {

/// In Prometheus's text format. A figure that is not known has no sample.
std::string metrics_text(const Snapshot& snapshot);

}  // namespace adit::api
