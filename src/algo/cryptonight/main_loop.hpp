#pragma once

#include <stop_token>

#include "algo/cryptonight/variant.hpp"
#include "hash/keccak.hpp"

namespace adit::cryptonight {

/// What base 1 XORs into the second word that the multiply step stores. `input` has at least min_v1_input_bytes.
inline u64 v1_tweak(const keccak::State& state, ByteView input) {
    return state[24] ^ load<u64>(&input[35]);
}

/// The plain main loop of every base but Base::gpu. Throws Cancelled if `stop` fires.
void main_loop(const Variant& variant, const keccak::State& state, ByteView input, u64 height, std::span<u8> scratchpad,
               const std::stop_token& stop);

}  // namespace adit::cryptonight
