#include "hash/blake.hpp"

#include <algorithm>

#include "hash/padding.hpp"

namespace adit::blake {
namespace {

void compress(std::array<u32, 8>& state, const u8* block, u64 counter) {
    auto m = load<std::array<u32, 16>>(block);
    for (u32& word : m) word = __builtin_bswap32(word);
    std::array<u32, 16> v{};
    std::ranges::copy(state, v.begin());
    std::copy_n(pi.begin(), 8, v.begin() + 8);
    for (size_t i = 12; i < 16; ++i) v[i] ^= static_cast<u32>(i < 14 ? counter : counter >> 32);

    for (size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 8
        for (size_t i = 0; i < quads.size(); ++i) {
            const auto [a, b, c, d] = quads[i];
            const u8 x = order[round % 10][2 * i];
            const u8 y = order[round % 10][2 * i + 1];
            v[a] += v[b] + (m[x] ^ pi[y]);
            v[d] = std::rotr(v[d] ^ v[a], 16);
            v[c] += v[d];
            v[b] = std::rotr(v[b] ^ v[c], 12);
            v[a] += v[b] + (m[y] ^ pi[x]);
            v[d] = std::rotr(v[d] ^ v[a], 8);
            v[c] += v[d];
            v[b] = std::rotr(v[b] ^ v[c], 7);
        }
    }
    for (size_t i = 0; i < state.size(); ++i) state[i] ^= v[i] ^ v[i + 8];
}

}  // namespace

Hash256 hash256(ByteView message) {
    Bytes padded = pad_with_trailer(message, 64 * divide_up(message.size() + 9, 64), 8 * message.size());
    padded[padded.size() - 9] |= 0x01;
    std::array<u32, 8> state = initial_state;
    for (size_t offset = 0; offset < padded.size(); offset += 64)
        compress(state, &padded[offset], offset < message.size() ? 8 * std::min(offset + 64, message.size()) : 0);
    for (u32& word : state) word = __builtin_bswap32(word);
    return std::bit_cast<Hash256>(state);
}

}  // namespace adit::blake
