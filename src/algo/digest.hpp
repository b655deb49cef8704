#pragma once

#include "core/bytes.hpp"

namespace adit {

/// What one nonce hashes to.
struct Digest {
    Hash256 hash{};
    Hash256 mix{};  ///< Zero where the algorithm has none.

    bool operator==(const Digest&) const = default;
};

}  // namespace adit
