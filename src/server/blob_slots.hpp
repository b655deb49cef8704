#pragma once

#include "core/bytes.hpp"

namespace adit::server {

/// A node's blob has only 2^32 nonces, and little else that can change. So its miners differ in the nonce's top byte,
/// as NiceHash has it, and in the block's time. The time comes first, since it also parts miners that overwrite the
/// byte.
struct BlobSlot {
    static constexpr u32 times = 40;  ///< Chains allow a block to be at least five minutes ahead.
    static constexpr u32 count = 256 * times;

    explicit BlobSlot(u16 extranonce)
        : seconds_ahead(extranonce % times), top_byte(static_cast<u8>(extranonce / times)) {}

    u32 seconds_ahead;
    u8 top_byte;
};

}  // namespace adit::server
