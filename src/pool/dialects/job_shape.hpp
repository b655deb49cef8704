#pragma once

#include "net/json.hpp"
#include "pool/dialects/siblings.hpp"

namespace adit::pool {

/// A dialect, with the algorithms that a job in it could be of.
struct JobShape {
    Protocol protocol;
    Algorithms algorithms;
};

/// Many dialects open alike and call their jobs mining.notify. This tells them apart by its parameters, so that a job
/// is never misread as another's. Nothing for those of Ethash, and for what is no job at all.
std::optional<JobShape> shape_of_job(net::Field params);

}  // namespace adit::pool
