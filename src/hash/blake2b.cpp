#include "hash/blake2b.hpp"

#include <algorithm>

#include "hash/blake.hpp"

namespace adit::blake2b {
namespace {

/// `counter` is the message's length up to the end of this block.
void compress(std::array<u64, 8>& state, const std::array<u64, 16>& m, u64 counter, bool is_last) {
    std::array<u64, 16> v{};
    std::ranges::copy(state, v.begin());
    std::ranges::copy(iv, v.begin() + 8);
    v[12] ^= counter;
    if (is_last) v[14] = ~v[14];

#pragma GCC unroll 12
    for (size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 8
        for (size_t i = 0; i < blake::quads.size(); ++i) {
            const auto [a, b, c, d] = blake::quads[i];
            v[a] += v[b] + m[blake::order[round % 10][2 * i]];
            v[d] = std::rotr(v[d] ^ v[a], 32);
            v[c] += v[d];
            v[b] = std::rotr(v[b] ^ v[c], 24);
            v[a] += v[b] + m[blake::order[round % 10][2 * i + 1]];
            v[d] = std::rotr(v[d] ^ v[a], 16);
            v[c] += v[d];
            v[b] = std::rotr(v[b] ^ v[c], 63);
        }
    }
    for (size_t i = 0; i < state.size(); ++i) state[i] ^= v[i] ^ v[i + 8];
}

}  // namespace

Hash256 hash256(ByteView message) {
    std::array<u64, 8> state = initial_state;
    size_t done = 0;
    for (; message.size() - done > block_bytes; done += block_bytes)
        compress(state, load<std::array<u64, 16>>(&message[done]), done + block_bytes, false);
    std::array<u8, block_bytes> last{};
    std::ranges::copy(message.subspan(done), last.begin());
    compress(state, std::bit_cast<std::array<u64, 16>>(last), message.size(), true);
    return load<Hash256>(bytes_of(state).data());
}

}  // namespace adit::blake2b
