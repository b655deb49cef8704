#pragma once

#include "core/bytes.hpp"

namespace adit {

/// Appends 0x80 and zeros to `message` until it has `padded_bytes`, the last eight being `trailer`, big-endian.
inline Bytes pad_with_trailer(ByteView message, size_t padded_bytes, u64 trailer) {
    Bytes padded(message.begin(), message.end());
    padded.resize(padded_bytes);
    padded[message.size()] = 0x80;
    store(&padded[padded_bytes - 8], __builtin_bswap64(trailer));
    return padded;
}

}  // namespace adit
