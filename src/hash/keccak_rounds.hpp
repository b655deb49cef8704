#pragma once

#include "hash/keccak.hpp"

namespace adit::keccak {

/// One round from `in` to `out`. The loops are unrolled so that every index is a constant, and a row is finished before
/// the next is begun so that few values are alive at once.
template <class Word, class Lane>
[[gnu::always_inline]] inline void run_round(const Lane* in, Lane* out, u64 constant) {
    constexpr int bits = 8 * sizeof(Word);
    const auto rotate = [](const Lane& lane, int count) {
        return (lane << (count % bits)) | (lane >> ((bits - count % bits) % bits));
    };
    std::array<Lane, 5> parity;
    std::array<Lane, 5> theta;
#pragma GCC unroll 5
    for (size_t x = 0; x < 5; ++x) parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
#pragma GCC unroll 5
    for (size_t x = 0; x < 5; ++x) theta[x] = parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
#pragma GCC unroll 5
    for (size_t y = 0; y < 5; ++y) {
        std::array<Lane, 5> row;
#pragma GCC unroll 5
        for (size_t x = 0; x < 5; ++x) {
            const size_t source = (x + 3 * y) % 5 + 5 * x;
            row[x] = rotate(in[source] ^ theta[source % 5], rotations[source]);
        }
#pragma GCC unroll 5
        for (size_t x = 0; x < 5; ++x) out[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
    }
    out[0] ^= static_cast<Word>(constant);
}

/// The permutation on 25 lanes of `Word`. A `Lane` is a Word, or a vector of them for several states at once.
template <class Word, class Lane>
[[gnu::always_inline]] inline void run_rounds(Lane* state) {
    constexpr size_t rounds = sizeof(Word) == 8 ? 24 : 22;
    std::array<Lane, 25> even;
    std::array<Lane, 25> odd;
#pragma GCC unroll 25
    for (size_t i = 0; i < 25; ++i) even[i] = state[i];
    for (size_t round = 0; round < rounds; round += 2) {
        run_round<Word>(even.data(), odd.data(), round_constants[round]);
        run_round<Word>(odd.data(), even.data(), round_constants[round + 1]);
    }
#pragma GCC unroll 25
    for (size_t i = 0; i < 25; ++i) state[i] = even[i];
}

}  // namespace adit::keccak
