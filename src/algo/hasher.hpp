#pragma once

#include <stop_token>

#include "algo/digest.hpp"
#include "algo/work.hpp"

namespace adit {

/// Computes single hashes of any algorithm on the calling thread, to judge what a device or a miner claims.
/// Any number of threads may call it at once.
class Hasher {
public:
    virtual ~Hasher() = default;

    /// The first call for an epoch takes seconds, for its light cache; `stop` ends that with Cancelled.
    virtual Digest hash(const Work& work, u64 nonce, const std::stop_token& stop) = 0;
};

}  // namespace adit
