#pragma once

#include "core/bytes.hpp"
#include "cpu/features.hpp"

namespace adit::cpu {

/// Messages of one length. Each begins with words of its own, and all go on with the same.
struct Blake2bMessages {
    std::span<const u64> heads;  ///< `head_words` for each message, one message after another.
    size_t head_words = 0;       ///< 1 to 16.
    std::span<const u64> tail;
    size_t bytes = 0;  ///< Of each. The rest of its last word must be zero.
};

/// Their BLAKE2b-256 digests, as many at once as a vector has lanes.
void blake2b_all(const Blake2bMessages& messages, Hash256* digests, const Features& features);

}  // namespace adit::cpu
