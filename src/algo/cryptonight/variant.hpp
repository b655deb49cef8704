#pragma once

#include "core/bytes.hpp"

namespace adit::cryptonight {

/// The five forms of the main loop.
enum class Base { v0, v1, v2, r, gpu };

/// A member of the family. Hashing code asks about these properties, never about a name.
struct Variant {
    Base base;
    u32 scratchpad_bytes;
    u32 iterations;                          ///< Of the whole loop body: an AES step and a multiply step.
    u32 addressed_bytes = scratchpad_bytes;  ///< The start of the scratchpad that the main loop reaches.
    bool fold = false;                       ///< The multiply step stores its second word XORed with its first.
    bool reverse = false;                    ///< The shuffle exchanges its outer blocks.
    bool ccx = false;                        ///< Floats disturb the block before the AES step.
    bool xtl = false;                        ///< Base 1's byte flip looks at other bits.
    bool heavy = false;                      ///< A division step, and a longer fill and absorb.
    bool xhv = false;                        ///< The division step complements its divisor for the next address.
    bool tube = false;                       ///< The AES step feeds each column into the next.

    /// Whether the absorb takes the heavy form: two passes, with the blocks chained.
    constexpr bool absorbs_twice() const { return heavy || base == Base::gpu; }

    /// Turns a word into the byte offset of a block, or for Base::gpu of a 64-byte line.
    constexpr u32 mask() const { return addressed_bytes - (base == Base::gpu ? 64 : 16); }
};

/// Base 1 reads input bytes 35 to 42.
inline constexpr size_t min_v1_input_bytes = 43;

/// Far above the 407 bytes that pools send at most.
inline constexpr size_t max_input_bytes = 64_KiB;

/// Where a block's hashing blob has its 4-byte nonce.
inline constexpr u32 usual_nonce_offset = 39;

}  // namespace adit::cryptonight
