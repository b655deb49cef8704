#pragma once

#include "hash/blake.hpp"
#include "hash/blake2b.hpp"

namespace adit::blake2b {

struct PlainRotation {
    template <int Bits, class Word>
    static Word right(const Word& x) {
        return x >> Bits | x << (64 - Bits);
    }
};

/// Takes in one block. `counter` is the message's length up to its end. `Word` is u64, or a vector of them that hashes
/// a message in each lane.
template <class Word, class Rotation = PlainRotation>
void compress(std::array<Word, 8>& state, const std::array<Word, 16>& m, u64 counter, bool is_last) {
    std::array<Word, 16> v{};
#pragma GCC unroll 8
    for (size_t i = 0; i < state.size(); ++i) {
        v[i] = state[i];
        v[i + 8] = Word{} + iv[i];
    }
    v[12] = v[12] ^ counter;
    if (is_last) v[14] = v[14] ^ ~u64{0};

#pragma GCC unroll 12
    for (size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 8
        for (size_t i = 0; i < blake::quads.size(); ++i) {
            const auto [a, b, c, d] = blake::quads[i];
            v[a] = v[a] + m[blake::order[round % 10][2 * i]] + v[b];
            v[d] = Rotation::template right<32>(v[d] ^ v[a]);
            v[c] = v[c] + v[d];
            v[b] = Rotation::template right<24>(v[b] ^ v[c]);
            v[a] = v[a] + m[blake::order[round % 10][2 * i + 1]] + v[b];
            v[d] = Rotation::template right<16>(v[d] ^ v[a]);
            v[c] = v[c] + v[d];
            v[b] = Rotation::template right<63>(v[b] ^ v[c]);
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < state.size(); ++i) state[i] = state[i] ^ v[i] ^ v[i + 8];
}

}  // namespace adit::blake2b
