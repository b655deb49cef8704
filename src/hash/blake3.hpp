#pragma once

#include "hash/blake.hpp"

/// BLAKE3 with no key, for messages of one chunk.
namespace adit::blake3 {

inline constexpr size_t rounds = 7;
inline constexpr size_t block_bytes = 64;
inline constexpr size_t max_message_bytes = 1024;

inline constexpr u32 first_block = 1;  ///< The flag CHUNK_START.
inline constexpr u32 last_block = 10;  ///< CHUNK_END and ROOT.

using Chain = std::array<u32, 8>;
using Block = std::array<u32, 16>;
using Hash512 = std::array<u8, 64>;

inline constexpr Chain iv = blake::initial_state;

/// The order in which each round takes the message words.
inline constexpr auto order = [] {
    constexpr std::array<u8, 16> step{2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8};
    std::array<std::array<u8, 16>, rounds> all{blake::order[0]};
    for (size_t round = 1; round < rounds; ++round)
        for (size_t i = 0; i < step.size(); ++i) all[round][i] = all[round - 1][step[i]];
    return all;
}();

/// What is left to do when all blocks but the last have been compressed. A nonce in that block changes nothing else.
struct LastBlock {
    Chain chain;
    Block words;  ///< Padded with zeros.
    u32 bytes;
    u32 flags;
};

/// Takes up to max_message_bytes.
LastBlock all_but_last_block(ByteView message);

/// The first 64 bytes of output.
Hash512 finish(const LastBlock& last);

inline Hash512 hash512(ByteView message) {
    return finish(all_but_last_block(message));
}

inline Hash256 hash256(ByteView message) {
    return load<Hash256>(hash512(message).data());
}

}  // namespace adit::blake3
