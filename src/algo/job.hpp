#pragma once

#include <memory>
#include <string>

#include "algo/digest.hpp"
#include "algo/work.hpp"
#include "core/target.hpp"

namespace adit {

/// The nonces that a job leaves to us: those whose bits above `free_bits` are the pool's.
struct NonceSpace {
    u64 prefix = 0;      ///< In place, with the free bits zero.
    u32 free_bits = 64;  ///< 1 to 64; for CryptoNight at most 32.

    u64 free_mask() const { return ~u64{0} >> (64 - free_bits); }
    bool contains(u64 nonce) const { return (nonce & ~free_mask()) == prefix; }

    bool operator==(const NonceSpace&) const = default;
};

/// Work with the terms on which a pool takes solutions. It is shared as JobPtr and never changes.
struct Job {
    std::string id;  ///< The pool's own text: pass it through printable() before showing it.
    Work work;
    Target target;
    NonceSpace nonces;
    bool clean = true;  ///< Whether the pool says that shares of earlier jobs are worthless.
};

using JobPtr = std::shared_ptr<const Job>;

/// A solution that the CPU has recomputed and compared with all 256 bits of the target.
struct Share {
    JobPtr job;  ///< The pool may have moved on by the time a device answers.
    u64 nonce = 0;
    Digest digest;
    size_t device = 0;      ///< The number that the log gives its finder.
    u32 seconds_ahead = 0;  ///< What the bridge has added to the time in a node's blob, to tell its miners apart.
};

}  // namespace adit
