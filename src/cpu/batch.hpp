#pragma once

#include "algo/digest.hpp"
#include "algo/work.hpp"

namespace adit::cpu {

/// A hash to compute, with room for its result. It is an Attempt that does not copy its work.
struct Slot {
    const Work* work = nullptr;
    u64 nonce = 0;
    Digest digest;
};

/// Hashes that one thread computes in step, so that their waits for memory overlap. Their works share memory and
/// program number.
using Batch = std::span<Slot>;

}  // namespace adit::cpu
