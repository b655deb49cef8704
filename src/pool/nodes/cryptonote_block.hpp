#pragma once

// All throw InputError.

#include "core/bytes.hpp"

namespace adit::pool {

/// In a block or its hashing blob.
u32 find_nonce_offset(ByteView block);

/// Adds to the time of a block or its hashing blob, which keeps its length.
void advance_time(Bytes& block, u32 seconds);

/// The hashing blob of a block whose coinbase has CryptoNote's first form, as Conceal's has.
Bytes hashing_blob_of(ByteView block);

}  // namespace adit::pool
