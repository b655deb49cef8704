#pragma once

#include <stop_token>

#include "algo/cryptonight/variant.hpp"
#include "hash/keccak.hpp"

/// The plain reference. Its stages are public, so that other code can be compared with it stage by stage.
namespace adit::cryptonight {

/// Writes all of the variant's scratchpad from the state that keccak::absorb() made of the input.
void fill(const Variant& variant, const keccak::State& state, std::span<u8> scratchpad);

/// The memory-hard stage. Only Base::r looks at `height`. Throws Cancelled if `stop` fires.
void stir(const Variant& variant, const keccak::State& state, ByteView input, u64 height, std::span<u8> scratchpad,
          const std::stop_token& stop = {});

/// Takes the scratchpad back into bytes 64 to 191 of the state.
void absorb(const Variant& variant, keccak::State& state, ByteView scratchpad);

/// Permutes the state and hashes it with the finaliser that it selects.
Hash256 finalise(const Variant& variant, keccak::State state);

/// Throws InputError if the variant has no hash for an input of that size.
void check_input_size(const Variant& variant, size_t bytes, std::string_view name = "this variant");

/// All stages. Throws as check_input_size() does, and Cancelled if `stop` fires.
Hash256 hash(const Variant& variant, ByteView input, u64 height, const std::stop_token& stop = {});

}  // namespace adit::cryptonight
