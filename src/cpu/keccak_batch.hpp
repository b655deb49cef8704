#pragma once

#include "cpu/features.hpp"
#include "hash/keccak.hpp"

namespace adit::cpu {

/// Permutes each state, as many at once as a vector has lanes.
void permute_all(std::span<keccak::State> states, const Features& features);
void permute_all(std::span<keccak::State800> states, const Features& features);

/// The state of a sponge with a rate of `rate_bytes` that has taken `message`, of less than that, but not yet permuted.
inline keccak::State padded_state(ByteView message, size_t rate_bytes) {
    std::array<u8, sizeof(keccak::State)> bytes{};
    std::memcpy(bytes.data(), message.data(), message.size());
    bytes[message.size()] = 0x01;
    bytes[rate_bytes - 1] |= 0x80;
    return std::bit_cast<keccak::State>(bytes);
}

inline constexpr size_t keccak256_rate = 136;
inline constexpr size_t keccak512_rate = 72;

}  // namespace adit::cpu
