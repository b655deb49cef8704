#include "hash/blake3.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace adit::blake3 {
namespace {

Block compress(const Chain& chain, const Block& m, u32 bytes, u32 flags) {
    Block v{};
    std::ranges::copy(chain, v.begin());
    std::copy_n(iv.begin(), 4, v.begin() + 8);
    v[14] = bytes;
    v[15] = flags;

#pragma GCC unroll 7
    for (size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 8
        for (size_t i = 0; i < blake::quads.size(); ++i) {
            const auto [a, b, c, d] = blake::quads[i];
            v[a] += v[b] + m[order[round][2 * i]];
            v[d] = std::rotr(v[d] ^ v[a], 16);
            v[c] += v[d];
            v[b] = std::rotr(v[b] ^ v[c], 12);
            v[a] += v[b] + m[order[round][2 * i + 1]];
            v[d] = std::rotr(v[d] ^ v[a], 8);
            v[c] += v[d];
            v[b] = std::rotr(v[b] ^ v[c], 7);
        }
    }
    for (size_t i = 0; i < chain.size(); ++i) {
        v[i] ^= v[i + 8];
        v[i + 8] ^= chain[i];
    }
    return v;
}

}  // namespace

LastBlock all_but_last_block(ByteView message) {
    if (message.size() > max_message_bytes)
        throw InputError("BLAKE3 takes up to {} bytes here, not {}", max_message_bytes, message.size());
    Chain chain = iv;
    u32 flags = first_block;
    for (; message.size() > block_bytes; message = message.subspan(block_bytes), flags = 0)
        chain = load<Chain>(bytes_of(compress(chain, load<Block>(message.data()), block_bytes, flags)).data());
    std::array<u8, block_bytes> padded{};
    std::ranges::copy(message, padded.begin());
    return {chain, std::bit_cast<Block>(padded), static_cast<u32>(message.size()), flags | last_block};
}

Hash512 finish(const LastBlock& last) {
    return std::bit_cast<Hash512>(compress(last.chain, last.words, last.bytes, last.flags));
}

}  // namespace adit::blake3
